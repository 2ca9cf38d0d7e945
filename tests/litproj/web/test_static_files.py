import re


def test_a_pages_files_are_kept_for_good_under_a_name_that_follows_their_content(client, db):
    addresses = re.findall(r'"(/static/[^"]+)"', client.get("/login/").text)
    assert len(addresses) == 4
    for address in addresses:
        assert "immutable" in client.head(address)["Cache-Control"]
        assert "immutable" not in client.head(re.sub(r"\.\w{12}\.", ".", address))["Cache-Control"]
        assert client.head(re.sub(r"\.\w{12}\.", ".000000000000.", address)).status_code == 404
