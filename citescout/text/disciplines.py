"""A map of learning in broad strokes. Those that a graph lacks show what else a query could be about."""

from dataclasses import replace

import numpy as np

from citescout.text.encoder import SentenceEncoder
from citescout.text.glossary import glossary_of
from citescout.text.meanings import Meanings

# Texts cover a discipline if the nearest of them are this near, against those of the best covered one.
NEAREST, COVERED, SAMPLED = 10, 0.8, 20_000
_NAMES = """algebra; number theory; geometry and topology; differential equations; probability and
statistics; mathematical logic; combinatorics; numerical analysis; algorithms and complexity; programming
languages; compilers; software engineering; formal verification; operating systems; distributed systems;
cloud computing; database systems; data storage; computer networks; computer architecture; parallel
computing; cryptography; computer security; computer graphics; human-computer interaction; robotics; machine
learning; computer vision; natural language processing; speech processing; information retrieval; signal
processing; control theory; telecommunications; electronics; power systems; mechanical engineering; civil
engineering; aerospace; materials science; energy technology; particle physics; quantum mechanics; condensed
matter physics; optics; fluid mechanics; thermodynamics; astronomy; cosmology; organic chemistry; physical
chemistry; electrochemistry; biochemistry; molecular biology; genetics; microbiology; immunology;
neuroscience; botany; zoology; ecology; evolution; marine science; agriculture; veterinary science; food and
nutrition; geology; hydrology; climate science; environmental science; clinical trials; pharmacology;
epidemiology; oncology; cardiology; surgery; nursing; public health; psychiatry; psychology; sport science;
education; sociology; anthropology; archaeology; political science; international relations; law;
criminology; economics; finance; management; marketing; urban planning; geography; ancient history; modern
history; philosophy; ethics; religion; literature; linguistics; musicology; art history; architecture; media
studies"""
DISCIPLINES = tuple(" ".join(name.split()) for name in _NAMES.split(";"))


def with_bearings(meanings: Meanings, encoder: SentenceEncoder) -> Meanings:
    """With what a query is read against: the glossary, and the disciplines that these texts do not cover."""
    disciplines = np.stack([encoder(name) for name in DISCIPLINES])
    sample = meanings.at(meanings.rows[:: 1 + len(meanings.rows) // SAMPLED])
    depth = np.sort(disciplines @ sample.T)[:, -NEAREST:].sum(axis=1)
    elsewhere = disciplines[depth < COVERED * depth.max()]
    return replace(meanings, elsewhere=elsewhere, glossary=glossary_of(encoder))
