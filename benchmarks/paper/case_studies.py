"""Two queries of the same shapes as those of section V-D. No method's answer has a part in choosing them."""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.markdown import markdown
from benchmarks.paper.study import SEEDS, Method, Study
from benchmarks.paper.tables import among

SHOWN = (
    "Naive retrieval 1",
    "metapath2vec+BPR",
    "metapath2vec+doc2vec+BPR",
    "TADW+BPR",
    "VGAE, inner product",
    "CAN, inner product",
    "HVGAE tuned, inner product",
    "HVGAE tuned, KL",
    "hvgae",
)


def case_studies(study: Study, methods: Sequence[Method]) -> Iterator[str]:
    """The first test paper by id with four references that use none of its datasets, and the first with two
    references and three datasets.
    """
    problem, whole = study.test.problem, study.test.whole
    names = [own[0] for own in problem.snapshot.dataset_names]
    cases = [case for case in study.test.cases(SEEDS[0]) if case.kind == "full"]
    distant = (
        number
        for number, case in enumerate(cases)
        if len(case.query.papers) == 4 and not np.isin(case.truth, case.query.own_uses(problem.view)[1]).any()
    )
    rich = (
        number for number, case in enumerate(cases) if (len(case.query.papers), len(case.truth)) == (2, 3)
    )
    chosen = next(distant), next(rich)
    for position, number in enumerate(chosen, 1):
        case = cases[number]
        references = "; ".join(f"*{problem.snapshot.titles[paper]}*" for paper in case.query.papers)
        truth = ", ".join(names[dataset] for dataset in case.truth)
        yield f"{position}. *{whole.titles[case.paper]}* uses {truth}. It cites {references}."

    def answers(method: Method, number: int) -> str:
        firsts = study.results(method, SEEDS[:1])[0].firsts[number]
        return ", ".join(f"**{names[row]}**" if row in cases[number].truth else names[row] for row in firsts)

    yield ""
    rows = [[one.name, *(answers(one, number) for number in chosen)] for one in among(methods, SHOWN)]
    yield from markdown(["Method", "Case 1", "Case 2"], rows)
