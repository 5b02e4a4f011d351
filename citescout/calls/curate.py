"""`citescout curate`."""

from citescout.curation.curator import Curator
from citescout.session import Session


def curate(session: Session) -> Curator:
    """The curator's tools, as in `scout.curate().merge("squad", "squad-1-1")`."""
    return Curator(session)
