"""From matched papers to an answer: ranking, choosing what to show, and the evidence for it."""
