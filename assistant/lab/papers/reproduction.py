"""Every network of the comparison. Each is trained when it is first asked for, and then kept."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from assistant.lab.papers.backbone import MOBILE, PAPER
from assistant.lab.papers.classifier import Classifier, Recipe, held_out, train_classifier
from assistant.lab.papers.corpus import Corpus
from assistant.lab.papers.detectors import crop_classifier, rgrnet, slim_rcnn
from assistant.lab.papers.detectors.detector import Detector, DetectorPlan, train_detector
from assistant.lab.papers.frames import Split
from assistant.lab.papers.heads import PhaseTwo
from assistant.lab.papers.multihead import export_paper
from assistant.lab.papers.source_bias import unbiased_head
from assistant.lab.papers.views import BalancedSampler
from assistant.lab.training.loop import Schedule
from assistant.lab.training.run import TrainingRun
from assistant.paper.model import PaperModel
from assistant.paths import EXPORTS

BACKBONES = {
    "MobileNetV3-Small": "mobilenetv3_small_100.lamb_in1k",
    "MobileNetV3": MOBILE,
    "MobileNetV2": "mobilenetv2_100.ra_in1k",
    "EfficientNet-B0": "efficientnet_b0.ra_in1k",
    "ResNet-18": "resnet18.a1_in1k",
    "Darknet-53": PAPER,
}
# The paper's method with nothing added. BRIEF takes a minute or two, and EXACT has its full length.
BRIEF = Recipe(
    pixels=128,
    small=None,
    synthetic=Schedule(1, 300, 1.5e-3),
    real=Schedule(1, 400, 1.2e-3),
    renders_kept=0,
    hint=0,
    memory=0,
    refit_batches=0,
)
EXACT = replace(
    BRIEF,
    backbone=PAPER,
    pixels=224,
    batch=32,
    synthetic=Schedule(200, 3000, 3e-4),
    real=Schedule(200, 1300, 3e-4),
    light=False,
)


@dataclass
class Reproduction:
    corpus: Corpus
    run: TrainingRun  # where results are kept, and the scale of every schedule
    full: bool = False  # whether to use the papers' own sizes and lengths
    recipe: Recipe = field(default_factory=Recipe)  # of the multi-head model
    exported: Path = EXPORTS / "paper"  # the export that is measured
    with_peer: bool = True

    @cached_property
    def model(self) -> PaperModel:
        return PaperModel(self.exported, threads=1)

    def export(self, folder: Path) -> Path:
        """Trains the multi-head model in its two phases, and writes it into `folder`."""
        images = [frame.image() for frame in self.corpus.real.train[::97][:7]]
        return export_paper(self.heads().parts(), folder, images)

    def heads(self, name: str = "model", recipe: Recipe | None = None) -> PhaseTwo:
        """Trains the classifier (phase one), and returns the object that fits its other heads."""
        recipe, corpus = recipe or self.recipe, self.corpus
        synthetic = recipe.synthetic and self.run.schedule(recipe.synthetic)
        recipe = replace(recipe, synthetic=synthetic, real=self.run.schedule(recipe.real))
        run = self._within(name)
        network = train_classifier(recipe, corpus.real, corpus.renders, corpus.scenes, run.folder)
        if recipe.refit_batches:
            deck = BalancedSampler(
                corpus.real.train + corpus.renders[held_out(corpus.renders) :], 0.5
            )
            network.classify = run.cached(
                "classify",
                lambda: unbiased_head(
                    network, deck, corpus.scenes, run.scaled(recipe.refit_batches)
                ),
            )
        return PhaseTwo(network, corpus, run, self.full)

    def backbone(self, label: str, renders: bool = True) -> PhaseTwo:
        """One of BACKBONES, trained by the paper's method."""
        recipe = replace(EXACT if self.full else BRIEF, backbone=BACKBONES[label])
        if recipe.backbone == PAPER and not self.full:
            # Darknet-53 is seven times ResNet-18's work, so it gets a third of the steps.
            # It starts from scratch, so its ImageNet weights need not be downloaded.
            brief = Schedule(1, 100, 5e-4), Schedule(1, 133, 5e-4)
            recipe = replace(recipe, pretrained=False, synthetic=brief[0], real=brief[1])
        if not renders:
            return self.heads(f"{label}-photos-only", replace(recipe, synthetic=None))
        return self.heads(label, recipe)

    def independent(self) -> PhaseTwo:
        """The same backbone with only its ImageNet training, to compare with the shared one."""
        return PhaseTwo(
            Classifier(self.recipe).eval(), self.corpus, self._within("independent"), self.full
        )

    def rgrnet(self, attention: bool = True) -> Detector:
        plan, name = rgrnet.FULL if self.full else rgrnet.SMALL, "rgrnet" if attention else "plain"
        return self._detector(name, rgrnet.rgrnet(plan, attention), plan, self.corpus.real)

    def slim_rcnn(self, name: str = "slim-rcnn", split: Split | None = None) -> Detector:
        plan = slim_rcnn.FULL if self.full else slim_rcnn.SMALL
        if split and not self.full:  # the three folds together take one run's steps
            plan = replace(plan, schedule=replace(plan.schedule, epochs=2))
        return self._detector(name, slim_rcnn.slim_rcnn(plan), plan, split or self.corpus.real)

    def crop_classifier(self) -> crop_classifier.CropClassifier:
        return crop_classifier.train_crop_classifier(
            crop_classifier.CropClassifier(),
            self.corpus.real.train,
            self.corpus.real.validation,
            self.run.schedule(crop_classifier.FULL if self.full else crop_classifier.SMALL),
            self._within("").folder / "crops.pt",
        )

    def _detector(
        self, name: str, detector: Detector, plan: DetectorPlan, split: Split
    ) -> Detector:
        plan = replace(plan, schedule=self.run.schedule(plan.schedule))
        checkpoint = self._within("").folder / f"{name}.pt"
        return train_detector(detector, plan, split.train, split.validation, checkpoint)

    def _within(self, name: str) -> TrainingRun:
        (folder := self.run.folder / name).mkdir(parents=True, exist_ok=True)
        return TrainingRun(folder, self.run.scale)
