"""What does not count in the name of a dataset."""

import re
from functools import lru_cache

from citescout.documents.mining.spans import word_set
from graphdb.identity.titles import dataset_key

_GENERIC = r"data ?sets?|data ?base|db|corpus|benchmark|data|challenge|shared task"
_SPLITS = r"train|training|trainval|val|validation|dev|test"
_TAIL = re.compile(rf"(?:[ _-](?:{_GENERIC}|{_SPLITS}))+$|^the ", re.I)
# Not "10" or "20", which more often count classes.
_SHORT_YEAR = re.compile(r"(?<=[A-Za-z]{3})(?: ?['’]|[ -]?)(0\d|1[1-9])(?![\d.A-Za-z])")
_PEOPLES = word_set(
    """african afrikaans albanian american amharic arabic armenian asian australian basque bengali brazilian
    british bulgarian burmese canadian cantonese catalan chinese croatian czech danish dutch english estonian
    european farsi filipino finnish french galician georgian german greek gujarati hausa hebrew hindi
    hungarian icelandic indian indonesian irish italian japanese kannada kazakh korean latin latvian
    lithuanian malay malayalam maltese mandarin marathi mexican mongolian nepali norwegian persian polish
    portuguese punjabi romanian russian sanskrit serbian sinhala slovak slovene slovenian spanish swahili
    swedish swiss tagalog tamil telugu thai turkish ukrainian urdu vietnamese welsh yoruba zulu"""
)
# Words that say what kind of data it is, or whose, as in "the Chinese MRI dataset".
KINDS = _PEOPLES | word_set(
    """rgb rgbd d 2d 3d mri fmri ct pet eeg ecg meg emg gps lidar sar x ray dna rna mrna seq scrna chip snp
    geo sra ncbi gwas ehr nlp ner qa nli asr mt ocr ctr reid re id cpu gpu web internet image images video
    text speech en de fr zh ro es cs ru ja vi to us usa uk united states kingdom europe china gaussian
    synthetic simulated real world toy public private original full whole large small big open new source
    target train training test testing validation val dev development evaluation benchmark standard discovery
    replication derivation control external internal online offline raw main baseline reference area scene
    fold jan feb mar apr jun jul aug sep oct nov dec ablation case user pilot task dataset datasets data set
    corpus database cohort study survey a b c i ii word all challenge sql mysql postgresql sqlite mongodb
    oracle excel redcap phase iii url track"""
)


@lru_cache(1 << 16)
def name_key(name: str) -> str:
    """Equal for the spellings of one name: "WMT'14 test" and "WMT 2014", or "Brown Corpus" and "Brown"."""
    return dataset_key(with_full_years(_TAIL.sub("", name).removesuffix(".0")).replace("&", ""))


def with_full_years(name: str) -> str:
    return _SHORT_YEAR.sub(r"20\1", name)
