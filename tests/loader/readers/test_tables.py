import csv
import gzip
import io
import json
import zipfile
from datetime import date

import pandas as pd
import pytest
import xlsxwriter

from topicgraph.errors import InputError
from topicgraph.loader.documents.options import ReadOptions
from topicgraph.loader.documents.read import read_documents
from topicgraph.loader.readers import limits

HEADER = ["id", "text", "date", "stars"]
ROWS = [
    ["007", "The café was lovely, and the staff didn’t rush us", "2021-03-14", "5"],
    ["2412.13140", 'The room was "fine";\nthe heating was not', "2021-04-02", "3"],
    ["13", "NA", "2022-01-05", ""],
]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def zipped(name, text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_documents([path], ReadOptions(**options)).frame

    return read


CLEAN = delimited([HEADER, *ROWS])
SAVED = {
    "clean.csv": CLEAN,
    "semicolons.csv": delimited([HEADER, *ROWS], delimiter=";"),
    "tabs.txt": delimited([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "excel_hint.csv": "sep=|\n" + delimited([HEADER, *ROWS], delimiter="|"),
    "fenced.csv": f"```csv\n{CLEAN}``` \n",
    "windows.csv": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "title.csv": "Guest survey, spring\nExported:,2024-01-01\n\n" + CLEAN,
    "two_headers.csv": "Visit,,When,Rating\n" + CLEAN,
    "empty_rows.csv": delimited([HEADER, [""] * 4, ROWS[0], [], *ROWS[1:], [""] * 4]),
    "capitals.csv": delimited([[" ID", "TEXT ", "Date", "stars"], *ROWS]),
    "trailing.csv": delimited([[*row, ""] for row in [HEADER, *ROWS]]),
    "concatenated.csv": delimited([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "packed.zip": zipped("export/reviews.csv", CLEAN),
    "list.json": json.dumps(OBJECTS),
    "wrapped.json": json.dumps({"count": 3, "result": {"items": OBJECTS}}),
    "pandas.json": pd.DataFrame(OBJECTS).to_json(),
    "lines.jsonl": "\n".join(map(json.dumps, OBJECTS)),
    "table.parquet": pd.DataFrame(OBJECTS).to_parquet(),
    "book.xlsx": workbook(notes=[["Read me"]], data=[["Guest survey"], [], HEADER, *ROWS]),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_documents(read, name):
    frame = read(name, SAVED[name])
    assert list(frame.columns) == [
        "id",
        "name",
        "text",
        "date",
        "date_precision",
        "parent",
        "stars",
    ]
    assert frame[["id", "text"]].to_numpy().tolist() == [row[:2] for row in ROWS]
    assert frame["date"].tolist() == [date.fromisoformat(row[2]) for row in ROWS]
    assert frame["stars"].tolist() == [5, 3, pd.NA]


def test_a_table_without_a_header_keeps_its_first_row(read):
    frame = read("a.csv", "ANA;Bom dia, senhor\nRUI;Boa tarde\nANA;Até logo\n", entity=("1",))
    assert frame["text"].tolist() == ["Bom dia, senhor", "Boa tarde", "Até logo"]
    assert frame["column1"].tolist() == ["ANA", "RUI", "ANA"]


def test_one_column_is_not_cut_at_its_commas(read):
    lines = ["Good, but dear", "Cold, dark, damp", "Fine, thanks"]
    assert read("a.csv", "\n".join(["opinion", *lines]))["text"].tolist() == lines


ANSWERS = ["Good", "The lift was out of order for the whole week.", "Why so dear?"]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "top",
    [
        ["Our guests", "Remarks"],
        ["Guest survey, spring", "", "Bemerkungen"],
        ["What our guests told us in the spring", "", "What could we do better?"],
        ["Guest survey", "Harbour branch", "What could we do better?"],
        ["Bemerkungen", ""],
        ["Guests of 2024"],
        ["What did you think of the survey?", ""],
    ],
)
def test_a_title_above_one_column_is_skipped_but_never_an_answer(read, top, suffix):
    rows = [[cell] for cell in [*top, *ANSWERS]]
    saved = delimited(rows) if suffix == "csv" else workbook(data=rows)
    assert read(f"a.{suffix}", saved)["text"].tolist() == ANSWERS


@pytest.mark.parametrize("heading", ["How did you hear about us?", "Channel"])
def test_an_answer_that_could_be_a_heading_hides_none_before_it(read, heading):
    answers = ["A friend", "Google", "Reviews", *ANSWERS]
    assert read("a.csv", delimited(zip([heading, *answers])))["text"].tolist() == answers


def test_a_dated_title_above_one_column_is_skipped(read):
    rows = [["Our guests"], ["Exported:", "2024-01-01"], [], ["Remarks"], *zip(ANSWERS)]
    assert read("a.xlsx", workbook(data=rows))["text"].tolist() == ANSWERS


def test_quotes_in_unquoted_tab_separated_text_are_characters(read):
    frame = read("a.tsv", 'id\ttext\n1\t"Great" they said\n2\t"Never again\n3\tfine\n')
    assert frame["text"].tolist() == ['"Great" they said', '"Never again', "fine"]


def test_a_very_long_cell_is_read_whole(read):
    text = "word " * 40_000 + "end"
    assert read("a.csv", f"text\n{text}\n", split="none")["text"].tolist() == [text]


def test_nested_json_becomes_text(read):
    line = '{"id": 2412.13140, "text": "Hi \\ud83d", "tags": ["a", "b"], "user": {"name": "Jo"}}'
    row = read("a.jsonl", line).iloc[0]
    assert row[["id", "text", "tags", "user.name"]].tolist() == ["2412.13140", "Hi", "a; b", "Jo"]


def test_a_sheet_can_be_named(read):
    book = workbook(big=[HEADER, *ROWS], small=[["text"], ["Only this"]])
    assert read("a.xlsx", book, sheet="Small")["text"].tolist() == ["Only this"]
    with pytest.raises(InputError, match="'big', 'small'"):
        read("a.xlsx", book, sheet="other")


DAMAGED = {
    "empty.csv": ("", "empty"),
    "header.csv": ("id,text\n", "empty"),
    "quote.csv": ('id,text\n1,fine\n2,"never closed\n3,lost\n', "line 3,.*quote"),
    "swallowed.csv": ('id,text\n1,"never closed\n2,"next"\n', "line 2,.*quote"),
    "wide.csv": ("id,text\n1,fine\n2,good, but dear\n3,fine\n", "line 3,.*3 cells"),
    "binary.csv": (bytes(range(256)) * 9, "not a text file"),
    "cut.jsonl": ('{"text": "a"}\n{"text": "b', "line 2,"),
    "cut.csv.gz": (gzip.compress(CLEAN.encode())[:-20], "cannot be read"),
    "cut.xlsx": (SAVED["book.xlsx"][:900], "cannot be read"),
    "cut.parquet": (SAVED["table.parquet"][:200], "cannot be read"),
    "cut.pdf": (b"%PDF-1.4\n1 0 obj", "cannot be read"),
    "cut.docx": (zipped("a.txt", "no"), "cannot be read"),
    "cut.ris": ("TY  - JOUR\nTI  - A\nER  - \nTY  - JOUR\nTI  - B", "line 4,.*cut off"),
    "cut.bib": ("@book{a, title={A}}\n@book{b, title={B\n", "line 2,"),
    "numbers.csv": ("a,b\n1,2\n", "holds text"),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_file_is_refused_by_name(read, name):
    content, cause = DAMAGED[name]
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(name, content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"no such file.*gone\.csv"):
        read_documents([tmp_path / "gone.csv"], ReadOptions())


def test_sizes_past_the_limits_are_refused(read, monkeypatch):
    with pytest.raises(InputError, match="limit for one cell"):
        read_documents([pd.DataFrame({"text": ["a" * 20_000_001]})], ReadOptions())
    filler = "text\n" + "a" * 1_000_000
    monkeypatch.setattr(limits, "ANY_RATIO_BYTES", 1000)
    for name, data in {
        "a.csv.gz": gzip.compress(filler.encode()),
        "a.docx": zipped("a", filler),
    }.items():
        with pytest.raises(InputError, match="unpacks to more than"):
            read(name, data)
    monkeypatch.setattr(limits, "MOST_FILE_BYTES", 1000)
    with pytest.raises(InputError, match="limit for one file"):
        read("a.csv", filler)
