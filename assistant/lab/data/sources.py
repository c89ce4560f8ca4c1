"""The public data sets: where each is, its licence, and the paths that we use."""

from dataclasses import dataclass
from pathlib import Path

from assistant.errors import BadInput
from assistant.paths import data_folder

HAGRID = "HaGRID's reworked CC BY-SA 4.0"


@dataclass(frozen=True)
class Source:
    repository: str
    commit: str
    licence: str
    paths: tuple[str, ...]

    @property
    def folder(self) -> Path:
        folder = data_folder() / self.repository
        if not folder.is_dir():
            raise BadInput(f"{folder} is missing. Run `make data`, or set HANDLENS_DATA.")
        return folder


def _source(repository: str, commit: str, licence: str, *paths: str) -> Source:
    return Source(repository, commit, licence, paths)


TI1K = _source(
    "MahmudulAlam/TI1K-Dataset", "a106887e05f3", "MIT", "annotation", "train", "test", "evaluation"
)
DIGITS = _source("ardamavi/Sign-Language-Digits-Dataset", "4b09433ef9d5", "Apache-2.0", "Dataset")
COUNTING = _source("SubhiH/HandsDataset", "73228cb5ba6a", "Apache-2.0", "data", "images")
LETTERS = _source(
    "Beastojenisto/AmericanSignLanguageDetectorYOLOv8",
    "0199412f52ec",
    "public domain",
    "American-Sign-Language-Letters-1",
)
FINGERS = _source(
    "dwivedi1997/Hand-Gesture-YOLOv8", "fd632313b9d7", "CC BY 4.0", "train", "valid", "test"
)
DRONE = _source("emrecandir9/custom-gesture-dataset", "921f6b96145a", "MIT", "dataset/photos/hand")
KINIVI = _source("kinivi/hand-gesture-recognition-mediapipe", "0e737bb8c45e", "Apache-2.0", "model")
HAGRID_POINTS = _source("erikx50/Hand-gesture-detection", "31f391ae0426", HAGRID, "data/test")
HAGRID_FIXTURES = _source("markandeyay/firebending", "681f3809afd4", HAGRID, "fixtures/hagrid")
LIBHAND = _source("libhand/libhand", "d4e85aea22cd", "CC BY 3.0", "hand_model/ogre")
ROOMS = _source("Cartucho/mAP", "3605865a3508", "Apache-2.0", "input")
GROCERIES = _source("marcusklasson/GroceryStoreDataset", "fc80ba90f803", "MIT", "dataset")

# These train only the paper's model, because their terms are non-commercial.
FLICKR = _source(
    "RlNZLER/Image-Text-Matching", "56a15d913c3f", "Flickr8k: non-commercial", "data/images"
)
FLICKR_CAPTIONS = _source(
    "ainu412/Image-Captioning", "6dd649648d8c", "Flickr8k: non-commercial", "Flickr8k_text"
)

# These are for evaluation only, as are TI1K's clips and the groceries' test folder.
HAGRID_FRAMES = _source("ninkat/GRModelMaker", "495ad4fd77b7", HAGRID, "sampledata")
HAGRID_CROPS = _source(
    "andrewchen3019/vlm-edge-hagrid", "7f160f46cb84", HAGRID, "data/hagrid_380_resize336"
)
EGOGESTAR = _source("varunj/EgoGestAR", "90188de86b59", "none stated", "testvideo")
COCO = _source(
    "zzowenzz/COCO_Tiny",
    "e7a689f7d6d1",
    "labels CC BY 4.0, photos various",
    "annotations",
    "val2017",
)
COCO_CAPTIONS = _source(
    "opensciencehack/Fork-of-Team-TimSort", "90c44752af99", "CC BY 4.0", "captions_val2017.json"
)
VIZWIZ = _source("apiobuild/luna8i-judge", "63ca45d9bef4", "CC BY 4.0", "examples/image_captioning")
RECEIPTS = _source(
    "zzzDavid/ICDAR-2019-SROIE", "27be4271b251", "CC BY 4.0", "data/img", "data/box", "data/key"
)

# Sets of everyday tasks. A hash of each file's name puts it in the tuning or the testing half.
HOUSEHOLD = _source("ajschumacher/imagen", "2e8718956e3b", "none stated", "imagen")
IN_HAND = _source("giacomobartoli/core50_segmentation", "d02b04b76bc5", "none stated", "images")
PACKETS = _source(
    "aleksandar-aleksandrov/groceries-object-detection-dataset",
    "456a9cbbdfdb",
    "none stated",
    "dataset/images",
)
MORE_COCO = _source(
    "Obmutescence/COCO-MINI",
    "644f29e7c1d2",
    "labels CC BY 4.0, photos various",
    "annotations",
    "train2017",
    "val2017",
)
QUESTIONS = _source("chiutaiyin/VizWiz-QualityIssues", "736265e64805", "MIT", "annotations")
RECEIPT_PHOTOS = _source("jenashauryasikt/SD_internship", "5ba211ec23f5", "MIT", "wildreceipt")
PAGES = _source("scribeocr/ocr-benchmark", "818efa700e68", "none stated", "img", "ground_truth")
PUMPS = _source("SachaIZADI/Seven-Segment-OCR", "f2cef3f31e51", "none stated", "Datasets")
CODES = _source("zxing/zxing", "7f129804e396", "Apache-2.0", "core/src/test/resources/blackbox")
RUPEES = _source("Himanshu507/Indian-Currency-DataSet", "19a18e17360a", "GPL", "images", "labels")
EUROS = _source(
    "carlosmccosta/Currency-Recognition",
    "445eb406a81d",
    "MIT; some are stock photos",
    "CurrencyRecognition/imgs/testDB",
)

SOURCES = [value for value in list(globals().values()) if isinstance(value, Source)]
