"""One web service, asked politely: paced, retried while it is busy, and never asked the same thing twice."""

from collections.abc import Mapping
from importlib.metadata import version
from math import ceil
from typing import TypeVar

import msgspec
import requests
import tenacity
from pyrate_limiter import Limiter, Rate
from requests.adapters import HTTPAdapter
from requests_cache import CachedSession
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from citescout.sources.web.hosts import Host
from graphdb.errors import SourceError
from graphdb.progress import notes

T = TypeVar("T")
Parameters = Mapping[str, str | int]

ATTEMPTS = 7
LONGEST_WAIT = 120  # seconds; a service that asks for more has run out of budget for us
TIMEOUT = (15, 120)  # seconds to connect, and between two pieces of a reply
USER_AGENT = f"citescout/{version('citescout')}"
RESUME = "Run the same command again later: it goes on from where it stopped."

_BACKOFF = tenacity.wait_exponential(max=60)


class Refusal(SourceError):
    """The service answered with an error, which `said` explains in its own words."""

    def __init__(self, message: str, status: int, said: str) -> None:
        super().__init__(message)
        self.status, self.said = status, said


class Service:
    def __init__(self, host: Host, session: CachedSession) -> None:
        self.host = host
        self._session = session
        session.headers["User-Agent"] = USER_AGENT
        session.mount(f"{host.url}/", _Gate(host))

    def get(self, path: str, kind: type[T], parameters: Parameters | None = None) -> T:
        return self._decode(self._send("GET", path, parameters), path, kind)

    def find(self, path: str, kind: type[T], parameters: Parameters | None = None) -> T | None:
        """Like `get`, for something that may not exist."""
        response = self._send("GET", path, parameters)
        return None if response.status_code == 404 else self._decode(response, path, kind)

    def post(self, path: str, kind: type[T], parameters: Parameters, body: Mapping[str, list[str]]) -> T:
        return self._decode(self._send("POST", path, parameters, body), path, kind)

    def headers(self, path: str) -> Mapping[str, str]:
        """What the host says of a file, without sending it."""
        return self._checked(self._send("HEAD", path, None), path).headers

    def _send(
        self,
        method: str,
        path: str,
        parameters: Parameters | None,
        body: Mapping[str, list[str]] | None = None,
    ) -> requests.Response:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(requests.RequestException)
            | tenacity.retry_if_result(_busy),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=_wait,
            before_sleep=self._note_wait,
        )
        url = f"{self.host.url}/{path}"
        headers = {"Accept-Encoding": "identity"} if method == "HEAD" else None
        try:
            return retrying(
                self._session.request,
                method,
                url,
                params=parameters,
                json=body,
                headers=headers,
                timeout=TIMEOUT,
            )
        except tenacity.RetryError as error:
            if error.last_attempt.failed:
                raise SourceError(
                    f"{self.host.name} cannot be reached ({type(error.last_attempt.exception()).__name__}). "
                    f"Check your connection, and {self.host.url_variable} if it is set. {RESUME}"
                ) from None
            last: requests.Response = error.last_attempt.result()
            return last

    def _note_wait(self, state: tenacity.RetryCallState) -> None:
        if state.upcoming_sleep >= 4:
            notes.info(f"No answer from {self.host.name} yet. Trying again in {state.upcoming_sleep:.0f} s.")

    def _decode(self, response: requests.Response, path: str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self._checked(response, path).content, type=kind, strict=False)
        except (Refusal, msgspec.DecodeError, UnicodeError) as error:
            # A proxy's login page comes with status 200, and must not be what the next run reads.
            self._session.cache.delete(requests=[each.request for each in (*response.history, response)])
            if isinstance(error, Refusal):
                raise
            fault = error if isinstance(error, msgspec.ValidationError) else "it is not JSON"
            raise SourceError(
                f"{self.host.name}'s reply to /{path} cannot be used: {fault}. "
                f"Check {self.host.url_variable} if it is set; else try again later, or upgrade Citescout."
            ) from None

    def _checked(self, response: requests.Response, path: str) -> requests.Response:
        if response.ok:
            return response
        host, status, said = self.host, response.status_code, _said(response)
        if host.key:
            said = said.replace(host.key, "[key]")
        said = said[:300]
        more = (
            f" A free key in {host.key_variable} allows more." if host.key_variable and not host.key else ""
        )
        if (wait := _retry_after(response)) > LONGEST_WAIT:
            message = f"{host.name}'s budget is spent for the next {ceil(wait / 3600)} h. {RESUME}{more}"
        elif _busy(response):
            message = (
                f"{host.name} is still busy or down after {ATTEMPTS} tries (HTTP {status}). {RESUME}{more}"
            )
        elif status in (401, 403) and host.key:
            message = f"{host.name} refused the key in {host.key_variable}. Correct or unset it."
        else:
            message = (
                f"{host.name} refused /{path} (HTTP {status}{': ' if said else ''}{said}). "
                f"Check {host.url_variable} if it is set; otherwise upgrade Citescout."
            )
        raise Refusal(message, status, said)


class _Gate(HTTPAdapter):
    """Sits below the cache and the redirects: only real requests wait, and only this host sees its key."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._limiter = Limiter(Rate(1, round(host.gap * 1000)), buffer_ms=5)
        name, _, value = host.key_header.partition(": ")
        self._key = {name: value.format(host.key)} if host.key else {}

    def send(self, request: requests.PreparedRequest, *args: object, **options: object) -> requests.Response:
        self._limiter.try_acquire()
        keyed = request.copy()
        keyed.headers.update(self._key)
        response = super().send(keyed, *args, **options)  # type: ignore[arg-type]
        response.request = request
        return response

    def close(self) -> None:
        self._limiter.close()
        super().close()


class _Complaint(msgspec.Struct):
    error: str | None = None
    message: str | None = None
    code: str | int | None = None


def _said(response: requests.Response) -> str:
    try:
        complaint = msgspec.json.decode(response.content, type=_Complaint)
    except (msgspec.DecodeError, UnicodeError):
        return ""
    return " ".join(str(part) for part in msgspec.structs.astuple(complaint) if part)


def _busy(response: requests.Response) -> bool:
    """Whether waiting a little can help. OpenAlex also uses 429 for what only paying users may ask."""
    passing = response.status_code in (408, 429) or response.status_code >= 500
    return passing and _retry_after(response) <= LONGEST_WAIT and "Plan upgrade" not in _said(response)


def _retry_after(response: requests.Response) -> float:
    try:
        return Retry(retry_after_max=10**6).parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0


def _wait(state: tenacity.RetryCallState) -> float:
    asked = _retry_after(state.outcome.result()) if state.outcome and not state.outcome.failed else 0
    return max(_BACKOFF(state), asked)
