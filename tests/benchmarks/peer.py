"""The fastest neural summariser that a user could run locally instead, for its speed alone.

It has the size of CodeT5-small and runs under CTranslate2 in int8 on two threads. It reads up to
256 tokens of a method and writes 12, greedily. The first run downloads it from Hugging Face.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import ctranslate2
from transformers import AutoTokenizer

from tests.support import ROOT

MODEL = "google/flan-t5-small"
FOLDER = ROOT / ".tools" / "peer"
BATCH, OUTPUT_TOKENS = 16, 12


class Peer:
    def __init__(self):
        if not (FOLDER / "model.bin").exists():
            converter = Path(sys.executable).with_name("ct2-transformers-converter")
            options = ["--model", MODEL, "--quantization", "int8", "--output_dir", FOLDER]
            subprocess.run([converter, *options, "--force"], check=True)
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.translator = ctranslate2.Translator(str(FOLDER), compute_type="int8", intra_threads=2)
        self.seconds(["void warmUp() {}"])

    def seconds(self, texts):
        """CTranslate2 sorts the texts by length before it makes batches of them."""
        started = time.perf_counter()
        ids = self.tokenizer(texts, truncation=True, max_length=256).input_ids
        self.translator.translate_batch(
            list(map(self.tokenizer.convert_ids_to_tokens, ids)),
            max_batch_size=BATCH,
            beam_size=1,
            min_decoding_length=OUTPUT_TOKENS,
            max_decoding_length=OUTPUT_TOKENS,
        )
        return time.perf_counter() - started

    def latency(self, texts):
        """The median seconds for one method."""
        return statistics.median(self.seconds([text]) for text in texts)
