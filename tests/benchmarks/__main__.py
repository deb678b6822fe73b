import random
from importlib import import_module
from pathlib import Path

import click

from tests.benchmarks.harness import Bench

TOPICS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


@click.command()
@click.argument("topics", nargs=-1, type=click.Choice(TOPICS))
@click.option("--seed", type=int, default=lambda: random.randrange(10**6), help="[default: a fresh one]")
def main(topics, seed):
    print(f"seed {seed}")
    bench = Bench(seed)
    for topic in topics or TOPICS:
        print(f"\n{topic}")
        import_module(f"tests.benchmarks.bench_{topic}").run(bench)


if __name__ == "__main__":
    main()
