/** Mouse, touch and keys on the tree. */

/** @import {Viewport} from "./viewport.js" */

/** @param {Viewport} viewport @param {(id: number, reveal?: boolean) => void} select */
export function listen(viewport, select) {
  const { canvas } = viewport;
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let travel = 0;

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    travel = 0;
  };
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    pointers.set(event.pointerId, event);
    travel += distance(event, last);
    viewport.follows = false;
    viewport.pan((event.x - last.x) / pointers.size, (event.y - last.y) / pointers.size);
    if (other) viewport.zoom(distance(event, other) / Math.max(1, distance(last, other)), event.offsetX, event.offsetY);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onclick = (event) => {
    const id = travel < 5 ? viewport.nodeAt(event.offsetX, event.offsetY) : undefined;
    if (id !== undefined) select(id);
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    viewport.follows = false;
    viewport.zoom(Math.exp(-event.deltaY / (event.deltaMode ? 12 : 350)), event.offsetX, event.offsetY);
  };
  canvas.onkeydown = (event) => {
    const { moment, selected } = viewport;
    if (!moment?.has(selected) || event.ctrlKey || event.metaKey || event.altKey) return;
    const child = moment.nodes.findIndex((node) => node.parent === selected);
    const arrow = {
      ArrowUp: [0, 60, moment.nodes[selected].parent ?? -1],
      ArrowDown: [0, -60, child],
      ArrowLeft: [60, 0, selected - 1],
      ArrowRight: [-60, 0, selected + 1],
    }[event.key];
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
    if (!arrow && !factor) return;
    event.preventDefault();
    viewport.follows = false;
    if (factor) viewport.zoom(factor);
    else if (arrow && event.shiftKey) viewport.pan(arrow[0], arrow[1]);
    else if (arrow && moment.has(arrow[2])) select(arrow[2], true);
  };
}

/** @param {PointerEvent} a @param {PointerEvent} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
