import gzip
import random
import sys
import tracemalloc
import zlib
from functools import partial

import brotli
import pytest

from loomwire_engine.effects.compression import NotDecompressed, decompress

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

LIMIT = 2**23
fast_brotli = partial(brotli.compress, quality=1)
CODINGS = [
    ("gzip", gzip.compress),
    ("X-GZIP", gzip.compress),
    ("deflate", zlib.compress),
    ("deflate", partial(zlib.compress, wbits=-zlib.MAX_WBITS)),
    ("br", fast_brotli),
    ("zstd", zstd.compress),
    ("deflate, identity,br", lambda content: fast_brotli(zlib.compress(content))),
]
each_coding = pytest.mark.parametrize(("coding", "compress"), CODINGS, ids=[name for name, _ in CODINGS])


@each_coding
def test_content_comes_back_whole(coding, compress):
    for content in (b"", b"a", bytes(LIMIT), random.Random(1).randbytes(2**21 + 1) + bytes(2**21)):
        assert decompress(compress(content), coding, LIMIT) == content


@each_coding
def test_content_that_is_cut_anywhere_or_goes_on_is_refused(coding, compress):
    packed = compress(b"id,total\n" + b"1,20\n" * 100)
    for damaged in [*(packed[:end] for end in range(1, len(packed))), packed + b"and more"]:
        with pytest.raises(NotDecompressed):
            decompress(damaged, coding, LIMIT)


@each_coding
def test_content_over_the_limit_does_not_fill_memory(coding, compress):
    packed = compress(bytes(6 * LIMIT))
    tracemalloc.start()
    try:
        assert decompress(packed, coding, LIMIT) is None
        assert tracemalloc.get_traced_memory()[1] < 3 * LIMIT
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("coding", "compress"), [("gzip", gzip.compress), ("zstd", zstd.compress)])
def test_every_member_is_read(coding, compress):
    assert decompress(compress(b"a") + compress(b"b"), coding, LIMIT) == b"ab"


@pytest.mark.parametrize("coding", ["compress", "gzip, dcb", ",".join(["gzip"] * 6)])
def test_an_unknown_coding_is_named(coding):
    with pytest.raises(NotDecompressed) as refused:
        decompress(gzip.compress(b"a"), coding, LIMIT)
    assert coding in str(refused.value.reason)


@pytest.mark.parametrize("coding", ["", "identity", "UTF-8", "none"])
def test_a_header_that_names_no_compression_changes_nothing(coding):
    assert decompress(b"a", coding, LIMIT) == b"a"
