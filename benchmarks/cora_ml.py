"""Citation prediction on Cora-ML, on the ten splits of DirLinkBench, with the model that `train` fits.

python -m benchmarks.cora_ml [--preset paper] [--validation]
"""

import argparse

import numpy as np
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize

from benchmarks.harness import CORPORA
from citescout.evaluation.citations import link_figures, variants
from graphdb.snapshot import UNDATED
from trainer.citations.fitting import fit_citations
from trainer.citations.settings import TEXT_DIMENSIONS
from trainer.run import Run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", choices=["default", "paper"], default="default")
    parser.add_argument("--validation", action="store_true", help="score the validation pairs, for tuning")
    options = parser.parse_args()
    part = "val" if options.validation else "test"
    graph = np.load(CORPORA / "cora-ml" / "cora_ml.npz")
    splits = dict(np.load(CORPORA / "cora-ml" / "dirlinkbench-splits.npz"))
    # The corpus has TF-IDF weights in place of text, and no years.
    words = sparse.csr_array(
        (graph["attr_data"], graph["attr_indices"], graph["attr_indptr"]), graph["attr_shape"]
    )
    features = normalize(TruncatedSVD(TEXT_DIMENSIONS, random_state=0).fit_transform(words)).astype(
        np.float16
    )
    years = np.full(len(features), UNDATED, dtype=np.int32)

    for name, settings in variants(options.preset).items():
        results = []
        for split, training in enumerate(splits["train_pos"]):
            fitted = fit_citations(features, years, training.T, settings, Run(seed=split))
            citations = np.concatenate([splits[f"{one}_pos"][split] for one in ("train", "val", "test")]).T
            hidden, strangers = splits[f"{part}_pos"][split].T, splits[f"{part}_neg"][split].T
            figures = link_figures(name, fitted.citing, fitted.cited, hidden, strangers, citations)
            results.append([figures.auc, figures.ap, figures.direction])
        columns = zip(("AUC", "AP", "direction"), 100 * np.array(results).T, strict=True)
        print(
            f"{name}: " + ", ".join(f"{label} {one.mean():.2f} ± {one.std():.2f}" for label, one in columns)
        )


if __name__ == "__main__":
    main()
