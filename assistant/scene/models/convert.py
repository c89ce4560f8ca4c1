"""Converts the scene models from transformers to int8 OpenVINO, once, in a process of its own.

python -m assistant.scene.models.convert NAME SOURCE TARGET
"""

import json
import shutil
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
import transformers
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers.image_utils import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD

from assistant.runtime import ov
from assistant.scene.models.embedder import text_tokens
from assistant.scene.models.int8 import EncoderLayer, Int8Linear, PackedLinear, calibration_pictures
from assistant.specs import CAPTIONER, NAMER, SEGMENTER


class Vision(nn.Module):
    """Turns (batch, side, side, 3) bytes into a token for each 16-pixel patch."""

    def __init__(self, tower: Any):
        super().__init__()
        self.patches = tower.embeddings.patch_embedding
        self.positions = tower.embeddings.position_embedding.weight
        self.layers = nn.Sequential(*map(EncoderLayer, tower.encoder.layers), tower.post_layernorm)

    def forward(self, pictures: Tensor) -> Tensor:
        patches = self.patches((pictures.float() / 127.5 - 1).permute(0, 3, 1, 2))
        return self.layers(patches.flatten(2).transpose(1, 2) + self.positions)


class NamerVision(nn.Module):
    """Turns a picture into what the pooling needs of each patch: attention scores and values."""

    def __init__(self, tower: Any):
        super().__init__()
        self.vision, self.head = Vision(tower), tower.head

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        tokens, attention = self.vision(picture)[0], self.head.attention
        weights, biases = attention.in_proj_weight.chunk(3), attention.in_proj_bias.chunk(3)
        q, k, v = (
            F.linear(x, weight, bias).unflatten(1, (attention.num_heads, -1)).transpose(0, 1)
            for x, weight, bias in zip(
                (self.head.probe[0], tokens, tokens), weights, biases, strict=True
            )
        )
        return q @ k.transpose(1, 2) / attention.head_dim**0.5, v


class NamerPooling(nn.Module):
    """Pools the patches into one vector for each focus, which is a bias on their attention."""

    def __init__(self, tower: Any):
        super().__init__()
        self.head = tower.head

    def forward(self, scores: Tensor, values: Tensor, focus: Tensor) -> Tensor:
        mixed = (scores + focus).softmax(-1) @ values  # (heads, focuses, width)
        pooled = self.head.attention.out_proj(mixed.transpose(0, 1).flatten(1))
        return F.normalize(pooled + self.head.mlp(self.head.layernorm(pooled)), dim=1)


class SegmenterVision(nn.Module):
    """Turns (1, side, side, 3) bytes into SAM's three maps of features, the finest first."""

    def __init__(self, model: Any):
        super().__init__()
        self.model = model
        backbone = model.vision_encoder.backbone
        self.positions = nn.Parameter(backbone._get_pos_embed((SEGMENTER.grid, SEGMENTER.grid)))

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        encoder, decoder = self.model.vision_encoder, self.model.mask_decoder
        pixels = (picture.float() / 255 - torch.tensor(IMAGENET_DEFAULT_MEAN)) / torch.tensor(
            IMAGENET_DEFAULT_STD
        )
        x, stages = encoder.backbone.patch_embed(pixels.permute(0, 3, 1, 2)) + self.positions, []
        for number, block in enumerate(encoder.backbone.blocks):
            x = block(x)
            stages += [x] if number in encoder.backbone.stage_ends else []
        _, coarse, middle, fine = encoder.neck(stages)[0]
        no_memory = self.model.no_memory_embedding.reshape(1, -1, 1, 1)
        return decoder.conv_s0(fine), decoder.conv_s1(middle), coarse + no_memory


class SegmenterMasks(nn.Module):
    """Turns features and a point, in pixels, into the logits and the score of three masks."""

    def __init__(self, model: Any):
        super().__init__()
        self.prompts, self.decoder = model.prompt_encoder, model.mask_decoder
        self.positions = nn.Parameter(model.get_image_wide_positional_embeddings())

    def forward(
        self, fine: Tensor, middle: Tensor, coarse: Tensor, at: Tensor
    ) -> tuple[Tensor, Tensor]:
        on_the_thing = torch.ones(1, 1, 1, dtype=torch.int32)
        sparse, dense = self.prompts(at.reshape(1, 1, 1, 2), on_the_thing, None, None)
        masks, scores, _, _ = self.decoder(
            coarse, self.positions, sparse, dense, True, [fine, middle]
        )
        return masks[0, 0], scores[0, 0]


class NamerText(nn.Module):
    def __init__(self, tower: Any):
        super().__init__()
        self.positions = tower.embeddings.position_embedding.weight
        self.layers = nn.Sequential(
            *map(EncoderLayer, tower.encoder.layers), tower.final_layer_norm
        )
        self.head = tower.head

    def forward(self, words: Tensor) -> Tensor:
        return F.normalize(self.head(self.layers(words + self.positions)[:, -1]), dim=1)


class DecoderLayer(nn.Module):
    """A Llama layer that takes its keys and values so far, and returns the new ones."""

    def __init__(self, layer: Any):
        super().__init__()
        attention, mlp = layer.self_attn, layer.mlp
        qkv = [attention.q_proj.weight, attention.k_proj.weight, attention.v_proj.weight]
        self.width, self.heads = attention.head_dim, [len(w) // attention.head_dim for w in qkv]
        self.norm1, self.norm2 = layer.input_layernorm, layer.post_attention_layernorm
        self.qkv, self.out = PackedLinear(torch.cat(qkv)), PackedLinear(attention.o_proj.weight)
        self.gate_up = PackedLinear(torch.cat([mlp.gate_proj.weight, mlp.up_proj.weight]))
        self.down = PackedLinear(mlp.down_proj.weight)

    def forward(
        self, x: Tensor, cos: Tensor, sin: Tensor, mask: Tensor, past: Tensor
    ) -> tuple[Tensor, Tensor]:
        queries, keys, _ = self.heads
        qkv = self.qkv(self.norm1(x)).reshape(-1, sum(self.heads), self.width).transpose(0, 1)
        qk, v = qkv.split([queries + keys, keys])  # (heads, tokens, width)
        q, k = (qk * cos + qk.roll(self.width // 2, 2) * sin).split([queries, keys])
        new = torch.cat([k, v])
        k, v = torch.cat([past, new], 1).chunk(2)
        # The query heads that share a key head are stacked as more tokens.
        scores = q.reshape(keys, -1, self.width) @ k.transpose(1, 2) / self.width**0.5 + mask
        mixed = (scores.softmax(-1) @ v).reshape(queries, -1, self.width)
        x = x + self.out(mixed.transpose(0, 1).reshape(-1, queries * self.width))
        gate, up = self.gate_up(self.norm2(x)).chunk(2, -1)
        return x + self.down(F.silu(gate) * up), new


class Decoder(nn.Module):
    def __init__(self, model: Any):
        super().__init__()
        text = model.model.text_model
        self.layers = nn.ModuleList(map(DecoderLayer, text.layers))
        self.norm, self.head = text.norm, PackedLinear(model.lm_head.weight)
        self.frequencies = nn.Parameter(text.rotary_emb.inv_freq)
        self.group = text.config.num_attention_heads // text.config.num_key_value_heads

    def forward(
        self, x: Tensor, places: Tensor, mask: Tensor, *pasts: Tensor
    ) -> tuple[Tensor, ...]:
        angles = places[:, None] * self.frequencies
        cos, sin = angles.cos().repeat(1, 2), torch.cat([-angles.sin(), angles.sin()], 1)
        mask, news = mask.repeat(self.group, 1), []
        for layer, past in zip(self.layers, pasts, strict=True):
            x, new = layer(x, cos, sin, mask, past)
            news.append(new)
        return self.head(self.norm(x[-1:])), torch.stack(news)


def convert_namer(source: Path, target: Path) -> None:
    model = transformers.SiglipModel.from_pretrained(source, dtype=torch.float32)
    vision, pictures = NamerVision(model.vision_model), calibration_pictures(NAMER.pixels, 4)
    vision.vision(pictures)
    _save(vision, target / "vision.xml", (pictures[:1],))
    scores, values = vision(pictures[:1])
    _save(
        NamerPooling(model.vision_model),
        target / "pooling.xml",
        (scores, values, torch.zeros(2, NAMER.grid**2)),
        [list(scores.shape), list(values.shape), [-1, NAMER.grid**2]],
    )

    table = model.text_model.embeddings.token_embedding.weight
    np.save(target / "words.npy", table.half().numpy())
    names = ["mug", "pair of scissors", "dog", "traffic light", "red apple", "chair", "bus", "key"]
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    words = table[text_tokens(tokenizer, [NAMER.prompt.format(name) for name in names])]
    text = NamerText(model.text_model)
    text(words)
    _save(text, target / "text.xml", (words,), [[-1, *words.shape[1:]]])


def convert_segmenter(source: Path, target: Path) -> None:
    # The checkpoint is SAM's model for video, of which this is the part for one picture.
    stored = json.loads((source / "config.json").read_bytes())
    stored["vision_config"]["backbone_config"]["window_size_per_stage"] = list(SEGMENTER.windows)
    config = transformers.Sam2Config(
        vision_config=stored["vision_config"],
        prompt_encoder_config=stored["prompt_encoder_config"] | {"image_size": SEGMENTER.pixels},
        mask_decoder_config=stored["mask_decoder_config"],
    )
    model = transformers.Sam2Model.from_pretrained(source, config=config, dtype=torch.float32)
    # The first two stages gain nothing from int8.
    for block in model.vision_encoder.backbone.blocks[3:]:
        for owner, name in ((block.attn, "qkv"), (block.mlp, "proj_in"), (block.mlp, "proj_out")):
            setattr(owner, name, Int8Linear(getattr(owner, name)))
    vision, picture = SegmenterVision(model), calibration_pictures(SEGMENTER.pixels, 2)[1:]
    features = vision(picture)
    _save(vision, target / "vision.xml", (picture,))
    _save(SegmenterMasks(model), target / "masks.xml", (*features, torch.zeros(2)))


def convert_captioner(source: Path, target: Path) -> None:
    model = transformers.Idefics3ForConditionalGeneration.from_pretrained(
        source, dtype=torch.float32
    )
    vision = nn.Sequential(Vision(model.model.vision_model), model.model.connector)
    vision(pictures := calibration_pictures(CAPTIONER.pixels, 2))
    _save(vision, target / "vision.xml", (pictures[:1],))

    np.save(target / "words.npy", model.model.text_model.embed_tokens.weight.half().numpy())
    config: Any = model.config.text_config
    past = [2 * config.num_key_value_heads, 3, config.head_dim]
    pasts = [torch.zeros(past) for _ in range(config.num_hidden_layers)]
    example = torch.zeros(2, config.hidden_size), torch.zeros(2), torch.zeros(2, 5), *pasts
    shapes = [[-1, config.hidden_size], [-1], [-1, -1], *[[past[0], -1, past[2]]] * len(pasts)]
    _save(Decoder(model), target / "decoder.xml", example, shapes)


def _save(
    module: nn.Module,
    path: Path,
    example: tuple[Tensor, ...],
    shapes: list[list[int]] | None = None,
) -> None:
    """Saves the module for OpenVINO. With no `shapes`, the inputs keep those of the example."""
    shapes = shapes or [list(tensor.shape) for tensor in example]
    traced = torch.jit.trace(module.eval(), example, check_trace=False)
    converted = ov.convert_model(
        traced, example_input=example, input=list(map(ov.PartialShape, shapes))
    )
    ov.save_model(converted, path, compress_to_fp16=False)


CONVERTERS = {
    "namer": convert_namer,
    "segmenter": convert_segmenter,
    "captioner": convert_captioner,
}


def main(name: str, source: str, target: str) -> None:
    warnings.simplefilter("ignore")  # the tracer warns about constant shapes
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with torch.no_grad():
        CONVERTERS[name](Path(source), Path(target))
    for tokenizer in Path(source).glob("tokenizer.json"):
        shutil.copyfile(tokenizer, Path(target, tokenizer.name))


if __name__ == "__main__":
    main(*sys.argv[1:])
