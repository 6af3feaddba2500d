/** What the engine sends. */

export type Settings = Record<string, string>;

export interface Puzzle {
  width: number;
  height: number;
  tiles: number[];
  goal: number[];
  goalName: string | null;
  obstacle: { swaps: number; steps: number; mend: [number, number]; goals: string[] } | null;
}

export interface Catalog {
  choices: Record<string, string[]>;
  applies: Record<string, string[]>;
  goals: string[];
  requestBytes: number;
}

/** What a report and a run of a comparison share. */
export interface Run {
  algorithm: string;
  heuristic: string | null;
  limit?: string | null;
  length: number | null;
  expanded: number;
  generated: number;
  max_frontier: number;
  seconds: number;
  shortest?: boolean | null;
}

export interface Report extends Run {
  moves: string | null;
  walk?: string;
  optimal: boolean;
  lower_bound: number | null;
  seed?: number;
}

export interface News { expanded: number; table: number | null; ended: Run[] | null }
export interface DepthRow { depth: number | null; method: string; expanded: number | null; stopped: number }
export interface Comparison<Row> { rows: Row[]; csv: string; svg: string | null }
export interface Working { name: string; value: number; terms: { tiles: number[]; reason: string; value: number }[] }

/** `made`, `taken` and `dropped` are the steps at which these happen to it. */
export interface TreeNode {
  parent: number | null;
  way: string | null;
  side: "forward" | "backward";
  round: number;
  g: number;
  h: number | null;
  f: number | null;
  made: number;
  taken: number | null;
  dropped: number | null;
  expansion: number | null;
  solution: boolean;
}

export interface Trace { report: Report; nodes: TreeNode[]; steps: number[]; priority: number[]; bounds: number[] }

/** The result of each kind of search. */
export interface Results {
  scramble: Puzzle;
  advise: Report;
  explain: Working[];
  solve: Report;
  trace: Trace;
  draw: { svg: string };
  race: Comparison<Run>;
  plot: Comparison<DepthRow>;
}

/** `signal` abandons a search; `wantsStop` ends it early and keeps what is known. */
export interface Control { signal?: AbortSignal; wantsStop?: () => boolean; onNews?: (news: News) => void }
