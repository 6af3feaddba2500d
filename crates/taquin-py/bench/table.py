"""The Markdown table that the benchmarks print."""

HEADER = "| Work | Figure | Target | Met |\n|---|---|---|---|"


def row(work: str, figure: str, target: str, is_met: bool) -> None:
    print(f"| {work} | {figure} | {target} | {'yes' if is_met else 'NO'} |", flush=True)
