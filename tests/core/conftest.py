import pytest

from civicgames import load_pack


@pytest.fixture
def load(tmp_path):
    def load(content, name="pack.toml", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_pack(path, **options)

    return load
