"""Identifying keys in a normal form: mail addresses, phone numbers, URLs, handles and the user's own."""

import re
import unicodedata
from functools import lru_cache

from neo4j_er.naming.vocabulary import sections

_WORDS = sections("identifiers")
_EMAIL = re.compile(r"[^\s@<>(),;:\"]+@(?:[\w-]+\.)+[\w-]{2,}")
_URL = re.compile(
    r"(?:[a-z][a-z0-9+]*://)?(?:[^/@\s]*@)?((?:[\w-]+\.)+[\w-]{2,})(:\d+)?(/[^?#\s]*)?(?:\?([^#\s]*))?(#\S*)?",
    re.I,
)
_PHONE = re.compile(r"\+\d[\d ().-]{6,}\d|\(\d{2,4}\) ?\d{3,4}[ .-]\d{4}|\d{3}([.-])\d{3}\1\d{4}")
_EXTENSION = re.compile(r"(?:ext\.?|extension|x|#)[ =]*(\d+)$")
_HANDLE = re.compile(r"@\w[\w.-]*")
_PATH = re.compile(r"(?:[A-Za-z]:|~|\.{0,2})[/\\]\S+[/\\]\S+|\S*[/\\]\S*\.[A-Za-z]\w{0,4}")
_MACHINE_ID = re.compile(r"[\w+/=-]{12,}", re.ASCII)
_HEX = re.compile(r"(?=.*\d)(?=.*[a-f])(?:0x)?[0-9a-f-]+", re.I)
_SWITCH = re.compile(r"[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z]")
_WORDLIKE = re.compile(r"[A-Z]?[a-z]{4,}")
_MAX_LENGTH = 2000


@lru_cache(maxsize=1 << 14)
def normalize_key(kind: str, value: str) -> str | None:
    """The form in which equal keys are equal strings; None for a placeholder or a malformed value."""
    value = unicodedata.normalize("NFKC", value).strip()
    if len(value) > _MAX_LENGTH or _is_placeholder(value):
        return None
    kind = "".join(filter(str.isalnum, kind.casefold()))
    for label, normalize in (("email", _email), ("phone", _phone), ("url", _url), ("handle", _handle)):
        if kind in _WORDS[f"{label} kind"]:
            return normalize(value)
    return _code(value)


def is_role_address(email: str) -> bool:
    """Whether a mailbox belongs to a function, such as info@ or support@, and not to one person."""
    local = (_email(email) or "").partition("@")[0]
    parts = re.findall(r"[a-z]+", local)
    return bool(parts) and (
        "".join(parts) in _WORDS["role"] or parts[0] in _WORDS["role"] or parts[-1] in ("team", "noreply")
    )


def mail_domain(email: str) -> str | None:
    """The domain of an address, unless anyone can have an address there."""
    domain = (_email(email) or "").partition("@")[2]
    provider, _, ending = domain.partition(".")
    is_free = domain in _WORDS["free domain"] or (provider in _WORDS["free provider"] and len(ending) <= 6)
    return domain if domain and not is_free else None


def key_in_name(name: str) -> tuple[str, str] | None:
    """The kind and normal form of the key that a name is, if it is one."""
    name = name.strip()
    if _HANDLE.fullmatch(name):
        kind = "handle"
    elif name[:8].lower().startswith(("http://", "https://", "www.")):
        kind = "url"
    elif "@" in name and _EMAIL.fullmatch(name.removeprefix("mailto:").strip("<>")):
        kind = "email"
    elif _PHONE.fullmatch(name):
        kind = "phone"
    else:
        return None
    value = normalize_key(kind, name)
    return (kind, value) if value else None


def opaque_form(text: str) -> str | None:
    """The normal form of a name in which every character counts: a key, a path or a machine-made id."""
    if len(text) > _MAX_LENGTH or text.isalpha() or (" " in text and text[0] not in "+("):
        return None
    if key := key_in_name(text):
        return None if key[0] == "handle" else key[1]
    if _PATH.fullmatch(text):
        return text.replace("\\", "/").removeprefix("./")
    if not _MACHINE_ID.fullmatch(text):
        return None
    if _HEX.fullmatch(text):
        return text.lower().replace("-", "")
    is_random = len(_SWITCH.findall(text)) >= 4 and 2 * len("".join(_WORDLIKE.findall(text))) < len(text)
    return text if is_random and text.count("-") < 2 else None


def _is_placeholder(value: str) -> bool:
    bare = "".join(filter(str.isalnum, value.casefold()))
    if not bare or bare in _WORDS["placeholder"]:
        return True
    return len(set(bare)) == 1 and (bare[0] in "0x" or len(bare) > 5)


def _email(value: str) -> str | None:
    found = _EMAIL.search(value[:_MAX_LENGTH].casefold())
    if not found:
        return None
    local, _, domain = found[0].strip("'").partition("@")
    local = local.partition("+")[0] or local
    if domain in ("gmail.com", "googlemail.com"):
        local, domain = local.replace(".", ""), "gmail.com"
    return None if _is_placeholder(local) and len(local) > 2 else f"{local}@{domain}"


def _phone(value: str) -> str | None:
    """Digits, with a + if the country is given. No country is assumed for a national number."""
    value = value.casefold().removeprefix("tel:")
    extension = _EXTENSION.search(value)
    number = (value[: extension.start()] if extension else value).replace("(0)", "")
    digits = "".join(str(int(digit)) for digit in number if digit.isdecimal())
    is_international = number.lstrip("( ").startswith(("+", "00"))
    digits = digits.removeprefix("00") if is_international else digits
    if not 7 <= len(digits) <= 15 or len(set(digits[-7:])) == 1:
        return None
    return "+" * is_international + digits + (f"x{extension[1]}" if extension else "")


def _url(value: str) -> str | None:
    found = _URL.fullmatch(value.strip("<>"))
    if not found:
        return None
    host, port, path, query, fragment = found.groups("")
    kept = sorted(
        part for part in query.split("&") if part and not part.startswith(("utm_", "fbclid=", "gclid="))
    )
    host = host.casefold().removeprefix("www.")
    path = path.casefold() if host in _WORDS["profile host"] else path
    port = "" if port in (":80", ":443") else port
    # A fragment can be the whole identity, as in an ontology's IRIs.
    return host + port + path.rstrip("/") + ("?" + "&".join(kept) if kept else "") + fragment.rstrip("#")


def _handle(value: str) -> str | None:
    return value.casefold().rstrip("/").rpartition("/")[2].removeprefix("@") or None


def _code(value: str) -> str:
    """Separators and case are dropped, except where they carry meaning: "1.23", and mixed-case ids."""
    if (
        _MACHINE_ID.fullmatch(value)
        and not _HEX.fullmatch(value)
        and len(re.findall("[a-z][A-Z]", value)) > 1
    ):
        return value
    return re.sub(r"[\s_-]+|(?<!\d)[.,:/]|[.,:/](?!\d)", "", value.casefold())
