"""The benchmarks' output: rows of one Markdown table."""

HEADER = "| Measure | Result | Ratio |\n|---|---|---|"


def show(what, figure, ratio=""):
    print(f"| {what} | {figure} | {ratio} |", flush=True)
