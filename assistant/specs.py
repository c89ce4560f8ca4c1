"""The downloaded models: each one's name, with its sizes and the thresholds that were set for it.

Another model in one's place needs every number of its spec to be set again, on the choosing halves
of the data. The hand model's spec is in hands/specs.py.
"""

from dataclasses import dataclass

from assistant.hub import HubModel


@dataclass(frozen=True)
class NamerSpec(HubModel):
    """A belief is its probability for a name, among all those of the vocabulary."""

    name: str = "google/siglip2-base-patch16-224"
    files: tuple[str, ...] = ("config.json", "tokenizer.json", "model.safetensors")
    megabytes: int = 1535

    pixels: int = 224
    grid: int = 14  # patches along each side
    tokens: int = 64  # in each text
    width: int = 768  # of its vectors
    sharpness: float = 112.7  # its own factor from similarity to logit
    prompt: str = "a photo of a {}"

    # A name is spoken at these beliefs.
    sure_of_subject: float = 0.55
    sure_in_clutter: float = 0.83
    sure_of_contents: float = 0.68
    sure_of_kind: float = 0.7
    sure_of_group: float = 0.8
    sure_of_page_kind: float = 0.65

    # The picture is treated as this sort of thing from these beliefs.
    likely_a_page: float = 0.3
    likely_a_hand: float = 0.3
    may_be_print: float = 0.3
    may_be_a_packet: float = 0.1
    still_a_packet: float = 0.15  # once what its print names is left out

    # A search goes by the belief at the likeliest spot.
    worth_asking: float = 0.005  # below this the captioner is not asked
    seen: float = 0.25  # this decides when the captioner cannot
    plainly_seen: float = 0.6  # this needs no second opinion

    # A thing in a caption is kept at these beliefs.
    borne_out: float = 0.1
    glimpsed: float = 0.02  # a person, if the captioner also agrees when asked
    despite_a_hand: float = 0.7  # a person, when the user's own hand was painted out
    another_subject: float = 0.5  # some other name has this much for the whole picture,
    despite_another: float = 0.2  # and then the caption's subject needs this much

    # These log-odds are taken from some names, or given to them.
    own_body: float = 2.5  # from the user's body and clothes, on a camera that faces them
    holding_hand: float = 3.0  # from a hand, since it is the held thing that is asked about
    on_the_label: float = 5.0  # to a packet on which the word for its contents is printed

    # A pointed thing's log-odds of being the picture's subject are a constant, and then the weights
    # of its size, the whole picture's best logit, its own logit for that name, and its distance
    # from the middle.
    subject_weights: tuple[float, ...] = (2.2, 0.7, 0.35, 0.13, -7.0)
    usual_logit: float = 15.0
    worst_misfit: float = -8.0

    # A taught thing's likeness weighs its near view, its wide view, its colours, its ordinary name,
    # the words that it shares and lacks, and a label that agrees throughout.
    likeness_weights: tuple[float, ...] = (10.0, 20.0, 9.0, 5.0, 0.3, -1.0, 3.0)
    same_thing: float = 41.2
    tied_things: float = 0.2  # two likenesses as close as this cannot be told apart
    # These are cosines between two views.
    near_enough: float = 0.8
    near_with_label: float = 0.85
    near_when_sought: float = 0.87
    twins: float = 0.95


@dataclass(frozen=True)
class CaptionerSpec(HubModel):
    name: str = "HuggingFaceTB/SmolVLM-500M-Instruct"
    files: tuple[str, ...] = ("config.json", "tokenizer.json", "model.safetensors")
    megabytes: int = 1019

    pixels: int = 512

    # These are its log-odds of yes against no.
    there: float = 1.5  # a thing that is asked for is there
    not_there: float = -1.5
    agreed: float = 0.5  # a thing in its own caption is confirmed
    decided: float = 2.5  # either way, any other question gets a yes or a no

    confident: float = 0.4  # the probability that the least likely word of an answer needs


@dataclass(frozen=True)
class SegmenterSpec(HubModel):
    name: str = "facebook/sam2.1-hiera-tiny"
    files: tuple[str, ...] = ("config.json", "model.safetensors")
    megabytes: int = 156

    pixels: int = 512  # half the size that it was trained at, which takes a seventh of the time
    grid: int = 128  # cells along each side of a mask
    # These windows of attention tile that size exactly. The model's own would be mostly padding.
    windows: tuple[int, ...] = (8, 4, 16, 8)

    # These are its own scores for a mask.
    distinct: float = 0.7  # the thing may be one that is being shown
    well_cut: float = 0.75  # the thing may be counted


_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"

NAMER, CAPTIONER, SEGMENTER = NamerSpec(), CaptionerSpec(), SegmenterSpec()
VOICE = HubModel("rhasspy/piper-voices", (f"{_VOICE}.json", _VOICE), 64)
