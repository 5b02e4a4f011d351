"""The rows of the paper's Table II, then ours, each with the space in which it is tuned.

Several papers are scored by the mean of their inner products with a dataset, as in section IV-B. For KL,
their means and variances are averaged first. The spaces were set after a few trial fits on 2019.

Where a baseline departs from its source, or the paper leaves it open:

- BPR is `implicit`'s, which has a bias for each dataset and draws negatives by popularity.
- Walks run on A and H as one undirected graph. metapath2vec has one window; the paper gives PPD its own, 7.
- +BPR starts from untuned walk vectors of unit length and 128 dimensions; the paper has 64 for metapath2vec.
- +LSI and +doc2vec give a paper 128 more dimensions. TADW has text of rank 200, and none for a dataset.
- CDL and CVAE are ours, since Cornac's need TensorFlow. They read 2,000 words, where their authors had 8,000
  or more. The autoencoder is pretrained whole, not layer by layer, and CDL's has no dropout.
- The features of GAE, VGAE and CAN are those 2,000 words, and one for each dataset.
"""

from benchmarks.paper.autoencoders import Can, Gae, Vgae
from benchmarks.paper.collaborative import Cdl, Cvae
from benchmarks.paper.factors import Bpr, Imf
from benchmarks.paper.hvgae import Counting, Ours, PaperHvgae, Preset
from benchmarks.paper.problem import Model
from benchmarks.paper.study import Method, Space
from benchmarks.paper.tadw import Tadw
from benchmarks.paper.walks import DeepWalk, Metapath2vec, Node2vec

IMF: Space = {"dimensions": (64, 128, 256, 512), "confidence": (3, 10, 40, 100), "penalty": (0.1, 1, 10, 30)}
RANKING: Space = {
    "learning_rate": (0.01, 0.03, 0.1),
    "penalty": (0.001, 0.01, 0.03, 0.1),
    "epochs": (30, 100, 300, 1000),
}
BPR: Space = {**RANKING, "dimensions": (64, 128, 256)}
TADW: Space = {**RANKING, "start": (Tadw(), Tadw(160), Tadw(160, 0.05), Tadw(256, 0.05))}
WALKS: Space = {"dimensions": (64, 128, 256), "window": (2, 3, 5, 10), "learning_rate": (0.01, 0.025, 0.05)}
NODE2VEC: Space = {**WALKS, "p": (0.25, 1, 2), "q": (0.5, 1, 2, 4)}
COLLABORATIVE: Space = {
    "dimensions": (50, 128, 256),
    "dataset_precision": (0.01, 0.1, 1),
    "paper_precision": (0.1, 1, 10),
}
CDL: Space = {**COLLABORATIVE, "text_precision": (1, 10, 100, 1000)}
CVAE: Space = {**COLLABORATIVE, "text_precision": (0.1, 1, 10)}
GAE: Space = {
    "dimensions": (32, 64, 128),
    "widening": (2, 4),
    "learning_rate": (0.005, 0.01),
    "epochs": (200, 400, 600),
}
CAN: Space = {**GAE, "attribute_share": (0.1, 0.3, 0.5)}
# The HVGAE's closest rival has the choices that helped the HVGAE most.
VGAE: Space = {
    "dimensions": (128,),
    "widening": (2, 4),
    "learning_rate": (0.005, 0.01),
    "epochs": (400,),
    "use_weight": (1, 4, 16),
    "cooling": (0.5,),
}
HVGAE: Space = {
    "dimensions": (128,),
    "text_dimensions": (768,),
    "steps": (800,),
    "learning_rate": (0.001, 0.002),
    "cooling": (0.5,),
    "citation_weight": (100,),
    "use_weight": (0.3, 1600),
    "absent_citations": (0.1, 0.15),
    "absent_uses": (0.3, 0.5),
    "skew": (0.5,),
}


def _both_ways(name: str, model: Model, space: Space) -> list[Method]:
    """Each scoring takes the best of the same trials."""
    return [Method(f"{name}, {by}", "A+H+X", model, space, by) for by in ("inner product", "KL")]


_WALKERS = {"DeepWalk": DeepWalk(), "node2vec": Node2vec(), "metapath2vec": Metapath2vec()}
METHODS = [
    Method("Naive retrieval 1", "H", Counting("naive1"), scoring="its own"),
    Method("Naive retrieval 2", "A+H", Counting("naive2"), scoring="its own"),
    Method("iMF", "H", Imf(), IMF),
    Method("BPR", "H", Bpr(), BPR),
    *(
        Method(name, "A+H", walk, NODE2VEC if name == "node2vec" else WALKS)
        for name, walk in _WALKERS.items()
    ),
    *(Method(f"{name}+BPR", "A+H", Bpr(walk), RANKING) for name, walk in _WALKERS.items()),
    Method("CDL", "H+X", Cdl(), CDL),
    Method("CVAE", "H+X", Cvae(), CVAE),
    *(
        Method(f"{name}+{text}+BPR", "A+H+X", Bpr(walk, text), RANKING)
        for name, walk in _WALKERS.items()
        for text in ("LSI", "doc2vec")
    ),
    Method("TADW+BPR", "A+H+X", Bpr(Tadw()), TADW),
    Method("GAE", "A+H+X", Gae(), GAE),
    # Twice the epochs help the inner product, and hurt KL.
    Method("VGAE, inner product", "A+H+X", Vgae(), {**VGAE, "epochs": (800,)}),
    Method("VGAE, KL", "A+H+X", Vgae(), VGAE, "KL"),
    *_both_ways("CAN", Can(), CAN),
    *_both_ways("HVGAE as published", Preset(), {}),
    *_both_ways("HVGAE tuned", PaperHvgae(), HVGAE),
    Method("popularity", "H", Counting("popularity"), scoring="its own"),
    Method("vote", "A+H", Counting("vote"), scoring="its own"),
    Method("hvgae", "A+H+X", Ours("hvgae"), scoring="its own"),
    Method("best", "A+H+X", Ours("best"), scoring="its own"),
]
