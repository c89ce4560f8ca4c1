"""Skins the hand mesh and draws it on the CPU."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numba
import numpy as np

from assistant.lab.synthetic.ogre import Rig, read_rig
from assistant.lab.synthetic.skeleton import Skeleton, turn

# Mean skin colours, light to deep, after the ten steps of the Monk Skin Tone scale.
SKIN_TONES = np.array(
    [
        *((240, 208, 192), (234, 196, 174), (226, 184, 156), (214, 170, 136), (196, 150, 114)),
        *((164, 118, 84), (132, 90, 64), (98, 66, 50), (68, 48, 40), (46, 36, 32)),
    ],
    np.float32,
)
WRIST_X, ARM_STRETCH = 1.8, 14.0  # the mesh ends just past the wrist, so its stump is stretched
# From the rig to a camera (x right, y down, z away) that sees the back of an upright hand.
UPRIGHT = np.array([[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1]], float)


@dataclass(frozen=True)
class Viewpoint:
    yaw: float = 0.0  # degrees about the arm: 0 shows the back of the hand, 180 the palm
    pitch: float = 0.0  # positive tips the fingers away from the camera
    roll: float = 0.0
    left: bool = False
    distance: float = 14.0  # a palm is about 1.9 long
    breadth: float = 1.0

    def project(self, points: np.ndarray) -> np.ndarray:
        """Projects points of the rig to x and y, in rig units from the palm, and depth."""
        seen = (points - (0.3, 0, -0.2)) @ self.matrix().T
        seen[..., :2] *= self.distance / np.maximum(self.distance + seen[..., 2:], 2.0)
        return seen

    def matrix(self) -> np.ndarray:
        shape = np.diag([1, self.breadth, self.breadth, 1])
        mirror = np.diag([-1 if self.left else 1, 1, 1, 1])
        spin = turn(2, self.roll) @ turn(0, -self.pitch) @ turn(1, self.yaw)
        return (mirror @ spin @ UPRIGHT @ shape)[:3, :3]


@dataclass(frozen=True)
class Look:
    tone: float = 3.0  # a position in SKIN_TONES
    light: tuple[float, float, float] = (-0.3, -0.6, -0.7)  # toward the lamp
    ambient: float = 0.55
    shine: float = 0.05
    creases: float = 1.2
    plumpness: float = 0.0
    sleeve: tuple[float, float, float] | None = None
    cuff: float = 2.2  # where along the arm the sleeve starts
    wrist: tuple[float, float] = (0.0, 0.0)  # degrees that the arm bends, sideways and back


class Renderer:
    def __init__(self, mesh: Path | Rig):
        """`mesh` is LibHand's folder, or a rig of the same build, which gets untextured skin."""
        self.rig = rig = read_rig(mesh) if isinstance(mesh, Path) else mesh
        self.skeleton = Skeleton(rig)
        self._unpose = np.linalg.inv(self.skeleton.rest_frames)
        texture = (
            cv2.imread(str(mesh / "hand_texture.png"), cv2.IMREAD_COLOR_RGB)
            if isinstance(mesh, Path)
            else np.ones((1, 1, 3))
        )
        assert texture is not None
        column, row = (rig.uv % 1 * (np.array(texture.shape[1::-1]) - 1)).astype(int).T
        colours = texture[row, column].astype(np.float32)
        self._detail = colours / np.median(colours, 0)
        self._detail[self._detail.mean(1) < 0.5] = 0.85  # some vertices map to a black patch
        self._palmar = np.clip(-rig.normals[:, 2:], 0, 1) * np.clip(
            WRIST_X - rig.vertices[:, :1], 0, 1
        )
        self._arm = np.clip(rig.vertices[:, 0] - WRIST_X, 0, None)
        self._vertices = rig.vertices.copy()
        self._vertices[:, 0] += ARM_STRETCH * 2 * self._arm**2
        self._vertices[:, 1:] *= 1 + 1.8 * self._arm[:, None] ** 2

    def draw(
        self,
        canvas: np.ndarray,
        frames: np.ndarray,
        view: Viewpoint,
        look: Look,
        centre: np.ndarray,
        scale: float,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The canvas with the hand on it, and the hand's landmarks in pixels."""
        rig = self.rig
        vertices, normals = self._skin(frames, look)
        seen = view.project(vertices)
        seen[:, :2] = seen[:, :2] * scale + centre
        colours = self._shade(normals @ view.matrix().T, look)
        layer, depth = _rasterise(
            seen.astype(np.float32), colours, rig.triangles, *canvas.shape[:2]
        )
        cover = np.isfinite(depth).astype(np.float32)
        # Creases between fingers are darker: they lie deeper than what surrounds them.
        depth[cover == 0] = 0
        reach = (int(scale * 0.3) | 1,) * 2
        sunk = depth - cv2.blur(depth, reach) / (cv2.blur(cover, reach) + 1e-6)
        layer *= np.clip(1 - look.creases * sunk, 0.55, 1.03)[..., None]
        layer, cover = (cv2.GaussianBlur(plane, (3, 3), 0.7) for plane in (layer, cover))
        picture = cv2.convertScaleAbs(layer + canvas * (1 - cover[..., None]))
        landmarks = view.project(self.skeleton.landmarks(frames[None])[0])
        return picture, landmarks[:, :2] * scale + centre

    def _skin(self, frames: np.ndarray, look: Look) -> tuple[np.ndarray, np.ndarray]:
        moves = frames @ self._unpose
        pivot = np.eye(4)
        pivot[0, 3] = WRIST_X - 0.2
        bend = turn(2, look.wrist[0]) @ turn(1, look.wrist[1])
        moves[: self.skeleton.palm] = pivot @ bend @ np.linalg.inv(pivot)
        blend = self.rig.weights @ moves[:, :3].reshape(-1, 12).astype(np.float32)
        blend = blend.reshape(-1, 3, 4)
        swell = look.plumpness + 0.12 * self._sleeved(look)
        rest = self._vertices + self.rig.normals * swell.astype(np.float32)
        vertices = np.einsum("vij,vj->vi", blend[..., :3], rest) + blend[..., 3]
        return vertices, np.einsum("vij,vj->vi", blend[..., :3], self.rig.normals)

    def _sleeved(self, look: Look) -> np.ndarray:
        return (self._vertices[:, :1] > look.cuff) & (look.sleeve is not None)

    def _shade(self, normals: np.ndarray, look: Look) -> np.ndarray:
        steps = np.arange(len(SKIN_TONES))
        back, palm = (
            np.array([np.interp(tone, steps, channel) for channel in SKIN_TONES.T])
            for tone in (look.tone, 0.62 * look.tone)  # palms have little pigment
        )
        skin = self._detail * (back + self._palmar * (palm - back))
        surface = np.where(self._sleeved(look), look.sleeve or 0, skin)
        normals = normals * -np.sign(normals[:, 2:])  # folded skin shows its inner side
        light = np.array(look.light) / np.linalg.norm(look.light)
        halfway = (light - (0, 0, 1)) / np.linalg.norm(light - (0, 0, 1))
        diffuse = np.clip(0.75 * (normals @ light) + 0.25, 0, 1)[:, None]
        gloss = np.clip(normals @ halfway, 0, 1)[:, None] ** 16
        lit = surface * (look.ambient + (1.05 - look.ambient) * diffuse) + 255 * look.shine * gloss
        return lit.astype(np.float32)


@numba.njit(cache=True, fastmath={"contract", "arcp"})
def _rasterise(
    points: np.ndarray, colours: np.ndarray, triangles: np.ndarray, height: int, width: int
) -> tuple[np.ndarray, np.ndarray]:
    image = np.zeros((height, width, 3), np.float32)
    depth = np.full((height, width), np.inf, np.float32)
    for triangle in range(len(triangles)):
        a, b, c = triangles[triangle, 0], triangles[triangle, 1], triangles[triangle, 2]
        ax, ay, bx, by = points[a, 0], points[a, 1], points[b, 0], points[b, 1]
        cx, cy = points[c, 0], points[c, 1]
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if abs(area) < 1e-9:
            continue
        for y in range(max(int(min(ay, by, cy)), 0), min(int(max(ay, by, cy)) + 1, height)):
            for x in range(max(int(min(ax, bx, cx)), 0), min(int(max(ax, bx, cx)) + 1, width)):
                dx, dy = x + 0.5 - ax, y + 0.5 - ay
                v = (dx * (cy - ay) - dy * (cx - ax)) / area
                w = (dy * (bx - ax) - dx * (by - ay)) / area
                u = 1 - v - w
                z = u * points[a, 2] + v * points[b, 2] + w * points[c, 2]
                if min(u, v, w) >= -1e-4 and z < depth[y, x]:
                    depth[y, x] = z
                    for k in range(3):
                        image[y, x, k] = u * colours[a, k] + v * colours[b, k] + w * colours[c, k]
    return image, depth
