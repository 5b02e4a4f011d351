"""Words that carry no meaning. They stand apart so that the processes that read papers need no numpy."""

_STOP_TEXT = """a about also an and any are as at be been being between both but by can could do does each
for from had has have how i if in into is it its may more most much my no not of on only or other our over
so some such than that the their them then there these they this those through to under us use used uses
using very via want was we were what when where whether which while who will with would you your"""
STOP_WORDS = frozenset(_STOP_TEXT.split())
