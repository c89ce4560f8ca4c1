"""A study's plan: a small YAML file, read forgivingly and checked strictly."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from assistant.errors import BadInput
from assistant.gestures import ACTING, gesture_label
from assistant.settings import IN_THE_PAGE, Settings

EXAMPLE = Path(__file__).with_name("example.yaml")
MAX_BYTES = 200_000
SYNONYMS = {"ok": "loupe", "tlx": "nasa-tlx"} | {gesture_label(key).lower(): key for key in ACTING}
T = TypeVar("T")


def _words(value: Any) -> Any:
    """Turns a list, or words with commas between them, into a list of lower-case keys."""
    listed = re.split(r"[,;]", value) if isinstance(value, str) else value
    if not isinstance(listed, list):
        return value
    lowered = (
        re.sub(r"(raw[ _-])?nasa[ _]", "nasa-", str(word).lower().strip()) for word in listed
    )
    return list(dict.fromkeys(SYNONYMS.get(word, word) for word in lowered if word))


def _settings(changes: dict[str, Any]) -> dict[str, Any]:
    lowered = {name: v.lower() if isinstance(v, str) else v for name, v in changes.items()}
    try:
        settings = Settings().changed(lowered)
    except BadInput as error:
        raise ValueError(str(error).rstrip(".")) from None
    if settings.voice == "google":
        raise ValueError("a plan cannot choose a voice that sends words to Google")
    if settings.products_online:
        raise ValueError("a plan cannot send the numbers of products to Open Food Facts")
    return {name: getattr(settings, name) for name in changes}


def _gesture(key: str) -> str:
    if key not in ACTING:
        raise ValueError(f"it should be one of {', '.join(map(gesture_label, ACTING))}")
    return key


def _distinct(members: list[Any]) -> list[Any]:
    names = [member.name.casefold() for member in members]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ValueError(f"two are called {twice}")
    return members


Name = Annotated[str, StringConstraints(min_length=1, max_length=80)]
Speech = Annotated[str, StringConstraints(max_length=10_000)]
GestureKey = Annotated[str, AfterValidator(_gesture)]
Changes = Annotated[dict[str, Any], AfterValidator(_settings)]
Words = Annotated[list[T], BeforeValidator(_words)]
Asked = Words[Literal["seq", "sus", "nasa-tlx"]]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_absent(cls, fields: Any) -> Any:
        return {k: v for k, v in fields.items() if v != ""} if isinstance(fields, dict) else fields


class Task(_Part):
    name: Name
    prompt: Speech
    expect: Words[GestureKey] = []
    time_limit: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None


class Condition(_Part):
    name: Name
    intro: Speech = ""
    settings: Changes = {}


class Questionnaires(_Part):
    after_task: Asked = []
    after_condition: Asked = []
    at_end: Asked = []


class Plan(_Part):
    title: Name
    consent: Speech
    record: Words[Literal["text", "landmarks", "video"]] = []
    settings: Changes = {}
    practice: Speech = "Take a few minutes to try things. Nothing is scored."
    conditions: Annotated[
        list[Condition], Field(min_length=1, max_length=12), AfterValidator(_distinct)
    ] = [Condition(name="standard")]
    tasks: Annotated[list[Task], Field(min_length=1, max_length=100), AfterValidator(_distinct)]
    questionnaires: Questionnaires = Questionnaires()

    def settings_in(self, condition: str) -> dict[str, Any]:
        """A value for each setting that any condition changes, so that none carries over."""
        usual = IN_THE_PAGE.changed(self.settings)
        varied = {name: getattr(usual, name) for c in self.conditions for name in c.settings}
        return varied | next((c.settings for c in self.conditions if c.name == condition), {})


class _Loader(yaml.BaseLoader):
    """Leaves every value as text, since YAML would turn a task called No to false, 1:30 to 90."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = {}
        for key, value in node.value:
            name = re.sub(r"[ -]+", "_", str(key.value).strip().lower())
            if name in mapping:
                raise yaml.MarkedYAMLError(None, None, f"{name} is given twice", key.start_mark)
            mapping[name] = self.construct_object(value, deep)
        return mapping


def read_plan(name: str, content: bytes) -> Plan:
    if len(content) > MAX_BYTES:
        raise BadInput(f"{name}: it is over the limit of {MAX_BYTES // 1000} kB.")
    try:
        # Text that is pasted in brings no-break spaces, which look like those that YAML needs.
        text = unicodedata.normalize("NFC", content.decode("utf-8-sig")).replace("\xa0", " ")
        return Plan.model_validate(yaml.load(text, _Loader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = "Indent with spaces, and put quotes around a text that holds a colon."
        raise BadInput(f"{name}, line {line}: {error.problem}. {advice}") from None
    except (UnicodeError, yaml.YAMLError, RecursionError):
        raise BadInput(f"{name}: it cannot be read. Save it as plain text in UTF-8.") from None
    except ValidationError as error:
        raise BadInput(f"{name}: {'; '.join(map(_fault, error.errors()[:5]))}.") from None


def _fault(fault: Any) -> str:
    place = ", ".join(f"number {p + 1}" if isinstance(p, int) else p for p in fault["loc"])
    plain = {
        "missing": "this is missing",
        "extra_forbidden": "a plan has no such part",
        "model_type": "this needs parts written as name: value, as in the example",
    }
    cause = plain.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    return f"{place or 'the plan'}: {cause.replace('Input', 'it')}"
