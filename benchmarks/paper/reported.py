"""Figures from Altaf et al., "Dataset Recommendation via Variational Graph Autoencoder", ICDM 2019.

Each row is Pre@5, Recall@5, NDCG@5, MRR@5 and AUC on their Delve graph.
"""

Reported = tuple[float, float, float, float, float]

TABLE_II: dict[str, Reported] = {
    "Naive retrieval 1": (0.0761, 0.3803, 0.3384, 0.3264, 0.6986),
    "Naive retrieval 2": (0.1179, 0.5896, 0.4659, 0.4277, 0.8293),
    "iMF": (0.0793, 0.3967, 0.3659, 0.357, 0.7041),
    "BPR": (0.1214, 0.6072, 0.4598, 0.4133, 0.8999),
    "DeepWalk": (0, 0, 0, 0, 0.5497),
    "node2vec": (0, 0, 0, 0, 0.5962),
    "metapath2vec": (0.0033, 0.0164, 0.0085, 0.006, 0.7913),
    "DeepWalk+BPR": (0.1714, 0.8568, 0.5912, 0.5118, 0.9722),
    "node2vec+BPR": (0.1742, 0.8709, 0.5870, 0.4914, 0.9765),
    "metapath2vec+BPR": (0.1476, 0.7379, 0.5377, 0.4626, 0.9673),
    "CDL": (0.1814, 0.9092, 0.5523, 0.4869, 0.9635),
    "CVAE": (0.0934, 0.4672, 0.3572, 0.3214, 0.9100),
    "DeepWalk+LSI+BPR": (0.1700, 0.8498, 0.5978, 0.5163, 0.9720),
    "DeepWalk+doc2vec+BPR": (0.1751, 0.8754, 0.6155, 0.5284, 0.9741),
    "node2vec+LSI+BPR": (0.1566, 0.7829, 0.5816, 0.4910, 0.9775),
    "node2vec+doc2vec+BPR": (0.1735, 0.8674, 0.6289, 0.5382, 0.9745),
    "metapath2vec+LSI+BPR": (0.1340, 0.6698, 0.4978, 0.4433, 0.9605),
    "metapath2vec+doc2vec+BPR": (0.1513, 0.7567, 0.5512, 0.4862, 0.9699),
    "TADW+BPR": (0.1536, 0.7680, 0.6473, 0.6087, 0.9607),
    "GAE": (0.1794, 0.8993, 0.5478, 0.4681, 0.9772),
    # It does not say which of its two scorings these two rows have. Here they stand beside the better.
    "VGAE, inner product": (0.1796, 0.8995, 0.5653, 0.4876, 0.9789),
    "CAN, inner product": (0.1793, 0.8967, 0.5754, 0.4908, 0.9792),
    "HVGAE tuned, KL": (0.1845, 0.9225, 0.7153, 0.6536, 0.9876),
}
TABLE_V: dict[str, Reported] = {
    "H": (0.1674, 0.8472, 0.5463, 0.5355, 0.9661),
    "A+H": (0.1828, 0.9105, 0.6258, 0.5829, 0.9804),
    "A+H+X": TABLE_II["HVGAE tuned, KL"],
}
