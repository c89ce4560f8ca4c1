"""Reads the rigged hand of LibHand, which is stored in OGRE's binary formats."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

MESH, SUBMESH, GEOMETRY, BONE_WEIGHT = 0x3000, 0x4000, 0x5000, 0x7000
DECLARATION, ELEMENT, BUFFER, BUFFER_DATA = 0x5100, 0x5110, 0x5200, 0x5210
BONE, BONE_PARENT = 0x2000, 0x3000
POSITION, NORMAL, TEXTURE = 1, 4, 7
HEADER = struct.Struct("<HI")  # a chunk's kind, and its length with this header


@dataclass(frozen=True)
class Rig:
    bones: list[str]  # parents come first
    parents: list[int]  # -1 for the root
    rest: np.ndarray  # (B, 4, 4), each bone in its parent's frame
    vertices: np.ndarray  # (V, 3)
    normals: np.ndarray  # (V, 3)
    uv: np.ndarray  # (V, 2)
    triangles: np.ndarray  # (T, 3)
    weights: np.ndarray  # (V, B)


def read_rig(folder: Path) -> Rig:
    bones, parents, rest = _read_skeleton((folder / "hand.skeleton").read_bytes())
    data = (folder / "hand.mesh").read_bytes()
    elements, buffers, assignments, triangles = {}, {}, [], []
    for kind, at in _mesh_chunks(data):
        if kind == GEOMETRY:
            (count,) = struct.unpack_from("<I", data, at)
        elif kind == ELEMENT:
            buffer, _, meaning, offset, _ = struct.unpack_from("<5H", data, at)
            elements[meaning] = buffer, offset // 4
        elif kind == BUFFER:
            buffer, stride = struct.unpack_from("<2H", data, at)
            floats = np.frombuffer(data, "<f4", count * stride // 4, at + 4 + HEADER.size)
            buffers[buffer] = floats.reshape(count, -1)
        elif kind == SUBMESH:
            at = data.index(b"\n", at) + 1  # past the material's name
            _, indices, wide = struct.unpack_from("<?I?", data, at)
            triangles.append(np.frombuffer(data, "<u4" if wide else "<u2", indices, at + 6))
        elif kind == BONE_WEIGHT:
            assignments.append(struct.unpack_from("<IHf", data, at))

    def column(meaning: int, width: int) -> np.ndarray:
        buffer, start = elements[meaning]
        return buffers[buffer][:, start : start + width].copy()

    weights = np.zeros((count, len(bones)), np.float32)
    for vertex, bone, weight in assignments:
        weights[vertex, bone] = weight
    weights /= weights.sum(1, keepdims=True)
    faces = np.concatenate(triangles).reshape(-1, 3).astype(np.int32)
    surface = column(POSITION, 3), column(NORMAL, 3), column(TEXTURE, 2)
    return Rig(bones, parents, rest, *surface, faces, weights)


def _mesh_chunks(data: bytes) -> Iterator[tuple[int, int]]:
    """Yields each chunk's kind and the offset of its body, stepping into containers."""
    fields_before_children = {MESH: 1, GEOMETRY: 4, DECLARATION: 0}
    at = data.index(b"\n") + 1
    while at < len(data):
        kind, length = HEADER.unpack_from(data, at)
        yield kind, at + HEADER.size
        inside = fields_before_children.get(kind)
        at += length if inside is None else HEADER.size + inside


def _read_skeleton(data: bytes) -> tuple[list[str], list[int], np.ndarray]:
    bones, rest, parents = [], [], {}
    at = data.index(b"\n") + 1
    while at < len(data):
        kind, length = HEADER.unpack_from(data, at)
        if kind == BONE:
            name_end = data.index(b"\n", at + HEADER.size)
            bones.append(data[at + HEADER.size : name_end].decode())
            values = struct.unpack_from("<H7f", data, name_end + 1)
            pose = np.eye(4)
            pose[:3, 3], pose[:3, :3] = values[1:4], Rotation.from_quat(values[4:]).as_matrix()
            rest.append(pose)
            length += len(bones[-1]) + 1  # OGRE leaves the name out of the length
        elif kind == BONE_PARENT:
            child, parent = struct.unpack_from("<2H", data, at + HEADER.size)
            parents[child] = parent
        at += length
    return bones, [parents.get(bone, -1) for bone in range(len(bones))], np.array(rest)
