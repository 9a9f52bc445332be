"""What the API takes and gives. These types check requests, and make its description."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ips_allennlp.core.values import Value
from ips_allennlp.documents import ExtractedSentence, FactEdge, Node, Recipient
from ips_allennlp.formats import SentenceRecord
from ips_allennlp.propositions import Mention, Proposition
from ips_allennlp.reading.markup import Markup
from ips_allennlp.transitions import Step

Language = Annotated[str, Meta(pattern="^[a-z]{2,3}$", examples=["en"])]
ModelName = Annotated[str, Meta(max_length=200, description="One of /api/model's.")]
FileName = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=255,
        description="Makes the body a file of this name.",
    ),
]


class Text(Struct, forbid_unknown_fields=True):
    """A text of any number of sentences."""

    text: Annotated[str, Meta(examples=["Kim sold the car to Lee."])]
    document: Annotated[str, Meta(max_length=200, description="Its name in the results.")] = "text"
    date: Annotated[str, Meta(max_length=40, description="Its date, in ISO 8601.")] | None = None
    language: Language | None = None
    model: ModelName | None = None


class TextAndTasks(Text):
    """A text, and the tasks to parse it for: by default, all the model's."""

    tasks: list[str] | None = None


class Upload(Struct):
    """The parameters of a request whose body is a file."""

    file: FileName | None = None
    language: Language | None = None
    model: ModelName | None = None
    text_field: str | None = None
    id_field: str | None = None
    date: str | None = None
    date_field: str | None = None
    keep_field: tuple[str, ...] = ()
    encoding: str | None = None
    markup: Markup | None = None


class UploadAndTasks(Upload):
    task: tuple[str, ...] = ()


class Format(Upload):
    to: Literal["json", "csv", "triples", "graphml", "turtle"] = "json"
    status: Annotated[
        tuple[str, ...], Meta(description="Keeps only these.", examples=[["fact", "claimed"]])
    ] = ()
    explain: Annotated[bool, Meta(description="Gives the reasons for each status.")] = False
    exact: Annotated[bool, Meta(description="Leaves a table's cells as they are.")] = False


class Choice(Struct):
    model: ModelName | None = None


class Name(Struct):
    name: Annotated[str, Meta(max_length=100, examples=["sell.01"])]


class LeftOut(Struct):
    """Sentences in a language that the model lacks. `model` is one of this server's that has it."""

    language: str
    sentences: int
    model: str | None


class DocumentText(Struct):
    """The text that a document's offsets index."""

    document: str
    text: str


class Remarks(Struct, kw_only=True):
    """`notes` say why an answer is empty, and what was not read. Only a file has `documents`."""

    notes: list[str]
    left_out: list[LeftOut]
    documents: list[DocumentText] | None = None


class Extraction(Remarks):
    sentences: list[ExtractedSentence]


class SentenceWithPropositions(SentenceRecord):
    """A line of `ips parse`. It has `propositions` too if `srl` is among its graphs.

    `whole_words` are its tokens with each half of a contraction in full, if it has any. `steps`
    show each of the joint parser's `transitions`.
    """

    propositions: list[Proposition] | None = None
    mentions: list[Mention] | None = None
    values: list[Value] | None = None
    whole_words: list[str] | None = None
    steps: list[Step] | None = None


class Graph(Struct):
    """The triples, with the attributes that `ips extract --to graphml` gives them."""

    nodes: list[Node]
    edges: list[FactEdge]
    recipients: list[Recipient]


class Parse(Remarks):
    sentences: list[SentenceWithPropositions]
    graph: Graph


class Meaning(Struct):
    """One thing that a name means. `parts` are a sense's roles, or a task's labels."""

    name: str
    title: str
    meaning: str
    example: str
    parts: dict[str, str]


class Explanation(Struct):
    meanings: list[Meaning]


class Model(Struct):
    """`languages` are those that the model parses, or null if it parses any.

    `models` names all that the server has. The first is the default. `halves` has, by language,
    the whole word for each half of a contraction. `extensions` are those of files that it reads.
    """

    version: str
    tasks: list[str]
    max_request_bytes: int
    max_file_bytes: int
    languages: tuple[str, ...] | None
    models: list[str]
    halves: dict[str, dict[str, str]]
    extensions: tuple[str, ...]
