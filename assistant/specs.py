"""The downloaded models: each one's name, with its sizes and the thresholds that were set for it.

If a model is replaced, every number of its spec has to be set again, on the half of each data set
that is kept for choosing thresholds. The hand model's spec is in hands/specs.py.
"""

from dataclasses import dataclass

from assistant.hub import HubModel


@dataclass(frozen=True)
class NamerSpec(HubModel):
    """A "belief" is the namer's probability for a name, among all the names of the vocabulary."""

    name: str = "google/siglip2-base-patch16-224"
    files: tuple[str, ...] = ("config.json", "tokenizer.json", "model.safetensors")
    megabytes: int = 1535

    pixels: int = 224
    grid: int = 14  # patches along each side
    tokens: int = 64  # in each text
    width: int = 768  # of its vectors
    sharpness: float = 112.7  # its own factor from similarity to logit
    prompt: str = "a photo of a {}"

    # A name is spoken only if its belief reaches the threshold for its case.
    sure_of_subject: float = 0.55
    sure_in_clutter: float = 0.83
    sure_of_contents: float = 0.68
    sure_of_kind: float = 0.7
    sure_of_group: float = 0.8
    sure_of_page_kind: float = 0.65

    # From these beliefs upwards, the picture is treated as showing that sort of thing.
    likely_a_page: float = 0.3
    likely_a_hand: float = 0.3
    may_be_print: float = 0.3
    may_be_a_packet: float = 0.1
    still_a_packet: float = 0.15  # judged without the things that its print names

    # A search goes by the belief at the likeliest spot.
    worth_asking: float = 0.005  # below this the captioner is not asked
    seen: float = 0.25  # when the captioner is unsure, this much means that it is there
    plainly_seen: float = 0.6  # from here the thing is there, without asking the captioner

    # A thing that a caption mentions is kept if its belief reaches these.
    borne_out: float = 0.1
    glimpsed: float = 0.02  # for a person, if the captioner also agrees when asked
    despite_a_hand: float = 0.7  # for a person, when the user's own hand was painted out
    another_subject: float = 0.5  # if the whole picture's best name has this much,
    despite_another: float = 0.2  # then the caption's subject needs this much

    # These log-odds are taken from some names, or given to them.
    own_body: float = 2.5  # from the user's body and clothes, on a camera that faces them
    holding_hand: float = 3.0  # from a hand, since it is the held thing that is asked about
    on_the_label: float = 5.0  # to a packet on which the word for its contents is printed

    # These give the log-odds that a pointed thing is the picture's subject: a constant, then the
    # weights of its size, the whole picture's best logit, its own logit for that name, and its
    # distance from the middle.
    subject_weights: tuple[float, ...] = (2.2, 0.7, 0.35, 0.13, -7.0)
    usual_logit: float = 15.0  # the picture's best logit is measured from this
    worst_misfit: float = -8.0  # a floor on the thing's logit for that name, less its best

    # A taught thing's likeness weighs its near view, its wide view, its colours, its ordinary name,
    # the words that it shares and lacks, and a label that agrees throughout.
    likeness_weights: tuple[float, ...] = (10.0, 20.0, 9.0, 5.0, 0.3, -1.0, 3.0)
    same_thing: float = 41.2  # the least likeness at which a taught thing is recognised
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

    # These are thresholds on the captioner's log-odds of yes against no.
    there: float = 1.5  # a thing that is asked for is there
    not_there: float = -1.5
    agreed: float = 0.5  # a thing in its own caption is confirmed
    decided: float = 2.5  # any other question needs this much, either way, to get a yes or a no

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

    # These are thresholds on the segmenter's own score for a mask.
    distinct: float = 0.7  # the thing may be one that the user holds up to be taught or known
    well_cut: float = 0.75  # the thing may be counted


_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"

NAMER, CAPTIONER, SEGMENTER = NamerSpec(), CaptionerSpec(), SegmenterSpec()
VOICE = HubModel("rhasspy/piper-voices", (f"{_VOICE}.json", _VOICE), 64)
