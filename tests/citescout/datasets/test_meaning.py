"""With the real encoder, on a graph of three subjects."""

from dataclasses import replace

import pytest

from citescout import Scout
from citescout.text.encoder import SentenceEncoder
from graphdb.importing import import_release
from graphdb.records import Dataset, Link, Paper, Source

SUBJECTS = {
    "ratings": ("Movie recommendation", "Ratings of movies by viewers, for recommender systems."),
    "talk": ("Open-domain chatbot dialogue", "Everyday conversations between two speakers."),
    "dishes": ("Recipe retrieval", "Enjoy these photographs of meals, and guess their ingredients."),
}
METHODS = ["transformers", "autoencoders", "graph networks", "distillation", "contrastive learning", "memory"]
FILMS = "Guess which films someone will enjoy"


def records():
    for id, (subject, description) in SUBJECTS.items():
        yield Dataset(id, id.title(), description=description)
        for number, method in enumerate(METHODS):
            yield Paper(f"{id}-{number}", f"{subject} with {method}", year=2015 + number)
            yield Link("USES", f"{id}-{number}", id)
            yield from (Link("CITES", f"{id}-{number}", f"{id}-{earlier}") for earlier in range(number))
    yield from (Dataset("monkeys", "Monkey Species"), Paper("slip", "Building an open-domain chatbot"))
    yield from (Link("USES", "slip", "monkeys"), Link("CITES", "dishes-5", "clusters"))
    yield Paper("clusters", "MapReduce: simplified data processing on large clusters")


@pytest.fixture
def encoded(monkeypatch):
    texts, encode = [], SentenceEncoder.__call__
    monkeypatch.setattr(
        SentenceEncoder, "__call__", lambda self, text: texts.append(text) or encode(self, text)
    )
    return texts


def test_meaning_answers_where_words_mislead_and_each_text_is_encoded_once(encoder, scout, encoded, tmp_path):
    import_release(scout.graph, Source("subjects", "Made up for the tests."), records())
    scout.train()
    answer = scout.recommend(text=FILMS)
    assert answer.datasets[0].id == "ratings" and not answer.calibrated
    assert "read as “collaborative filtering recommendation”" in answer.notes[0]
    assert "close in meaning" in answer.datasets[0].reasons[0]
    assert scout.recommend("slip").datasets[0].id == "talk"
    assert [one.id for one in scout.recommend(["slip", "talk-0"], k=2).datasets] == ["talk", "monkeys"]
    assert scout.recommend(text="Building an open-domain chatbot").datasets[0].id == "talk"
    for foreign in ({"papers": "clusters"}, {"text": "Palladium-catalysed cross-coupling reactions"}):
        assert scout.recommend(**foreign).datasets == ()
    hits = scout.search("which films to watch")
    assert hits.datasets[0].id == "ratings" and hits.papers[0].id.startswith("ratings") and not hits.exact
    assert all(step.id.startswith("ratings") for step in scout.reading_path(topic=FILMS, k=3).papers)

    scout.cypher("CREATE (:Paper {id: 'new', title: 'Film suggestions with memory'})")
    encoded.clear()
    scout.embed()
    assert [text for text in encoded if " with " in text] == ["Film suggestions with memory"]

    scout.cypher("CREATE (:Paper {id: 'newer', title: 'Film suggestions with attention'})")
    with Scout(replace(scout.settings, encoder=str(tmp_path))) as elsewhere:
        elsewhere.embed()
        answer = elsewhere.recommend(text="movie recommendation")
        assert answer.datasets[0].id == "ratings" and "words alone" in answer.notes[-1]
        assert "words alone" in elsewhere.reading_path(topic="movie recommendation").notes[-1]
    assert scout.recommend(text=FILMS).datasets[0].id == "ratings"
    encoded.clear()
    scout.embed()
    assert [text for text in encoded if " with " in text] == ["Film suggestions with attention"]
