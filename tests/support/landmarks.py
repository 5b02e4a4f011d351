"""A small graph of well-known papers, with the namesakes and series that make matching hard."""

from dataclasses import asdict

from graphdb import schema
from graphdb.records import Dataset, Paper

ATTENTION, BERT, RESNET, SQUAD = "arxiv:1706.03762", "arxiv:1810.04805", "t:resnet", "t:squad"


def _paper(id, title, year=None, authors="", **fields):
    return Paper(id, title, year=year, authors=tuple(filter(None, authors.split("; "))), **fields)


PAPERS = [
    _paper(
        ATTENTION,
        "Attention Is All You Need",
        2017,
        "Ashish Vaswani; Noam Shazeer; Niki Parmar",
        abstract="Translation without recurrence.",
    ),
    _paper(
        BERT,
        "BERT: Pre-training of Deep Bidirectional Transformers for Language Understanding",
        2018,
        "Jacob Devlin; Ming-Wei Chang",
        arxiv_id="1810.04805",
        doi="10.18653/v1/n19-1423",
    ),
    _paper(
        RESNET,
        "Deep Residual Learning for Image Recognition",
        2015,
        "Kaiming He; Xiangyu Zhang",
        doi="10.1109/cvpr.2016.90",
        arxiv_id="1512.03385",
    ),
    _paper(SQUAD, "SQuAD: 100,000+ Questions for Machine Comprehension of Text", 2016, "Pranav Rajpurkar"),
    _paper("article", "Deep learning", 2015, "Yann LeCun; Yoshua Bengio; Geoffrey Hinton"),
    _paper("book", "Deep Learning", 2016, "Ian Goodfellow; Yoshua Bengio; Aaron Courville"),
    _paper("yolo", "YOLOv3: An Incremental Improvement", 2018, "Joseph Redmon; Ali Farhadi"),
    _paper("faster", "Faster R-CNN: Towards Real-Time Object Detection with Region Proposal Networks", 2015),
    _paper("caption", "Show and Tell: A Neural Image Caption Generator", 2015, "Oriol Vinyals"),
    _paper(
        "lessons",
        "Show and Tell: Lessons Learned from the 2015 MSCOCO Image Captioning Challenge",
        2016,
        "Oriol Vinyals",
    ),
    _paper("theory", "A Formal Theory of Inductive Inference", 1964, "Ray Solomonoff"),
    _paper(
        "bridge", "Diffusion Schrödinger Bridge with Applications to Score-Based Generative Modeling", 2021
    ),
    _paper("sets", "Deep Sets", 2017, "Manzil Zaheer"),
    _paper("venue", "Advances in Neural Information Processing Systems"),
]
DATASETS = [
    Dataset("squad", "SQuAD", ("Stanford Question Answering Dataset",), "Questions on Wikipedia articles."),
    Dataset("cifar-10", "CIFAR-10", description="Tiny images in ten classes.", other_ids=("pwc:431",)),
    Dataset("cifar-100", "CIFAR-100", ("CIFAR",), doi="10.1000/cifar"),
    Dataset("cifar-n", "CIFAR-N", ("CIFAR",)),
]
LINKS = [
    ("CITES", BERT, ATTENTION),
    ("CITES", BERT, SQUAD),
    ("CITES", ATTENTION, RESNET),
    ("CITES", "venue", ATTENTION),
    ("INTRODUCES", SQUAD, "squad"),
    ("USES", SQUAD, "squad"),
    ("USES", BERT, "squad"),
    ("USES", RESNET, "cifar-10"),
    ("USES", RESNET, "cifar-100"),
]


def add(scout, records, links=()):
    """Write records as they are, namesakes and copies included, which an import would merge."""
    nodes = [
        [type(record).__name__, {name: value for name, value in asdict(record).items() if value}]
        for record in records
    ]
    scout.cypher("UNWIND $nodes AS node CREATE (n:$(node[0])) SET n = node[1]", nodes=nodes)
    scout.cypher(
        "UNWIND $links AS link MATCH (a:Paper {id: link[1]}), (b {id: link[2]}) "
        "CREATE (a)-[:$(link[0])]->(b)",
        links=list(links),
    )


def add_landmarks(scout):
    schema.ensure(scout.graph)
    add(scout, PAPERS + DATASETS, LINKS)


def cite(scout, paper, times):
    citing = [Paper(f"{paper}-fan-{number}", "Citing") for number in range(times)]
    add(scout, citing, [("CITES", fan.id, paper) for fan in citing])
