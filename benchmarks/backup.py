"""The server's boot, a backup and a restore: `python -m benchmarks.backup [--corpus ml-nlp]`."""

import click

from benchmarks.harness import CITESCOUT, CORPORA, fresh_home, measure


@click.command()
@click.option("--corpus", default="pwc-leaderboards", show_default=True)
@click.option("--train", is_flag=True, help="Train first, so that the backup holds models and vectors.")
def main(corpus: str, train: bool) -> None:
    with fresh_home() as scout:
        file = scout.settings.home / "graph.backup"
        measure(CITESCOUT, "import", CORPORA / corpus)
        if train:
            measure(CITESCOUT, "train")
        print(
            "backup:", measure(CITESCOUT, "db", "backup", file), f"(file {file.stat().st_size / 1e6:.1f} MB)"
        )
        print("restore, saving and clearing the same graph first:", measure(CITESCOUT, "db", "restore", file))
        print("stop:", measure(CITESCOUT, "db", "stop"))
        print("start:", measure(CITESCOUT, "db", "start"))


if __name__ == "__main__":
    main()
