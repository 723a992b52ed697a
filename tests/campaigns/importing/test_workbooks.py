import io
import zipfile

import pytest

from tests.support.table import refusal_of

RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STYLES = (
    '<styleSheet><numFmts><numFmt numFmtId="170" formatCode="+0;-0"/></numFmts>'
    '<cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="170"/></cellXfs></styleSheet>'
)


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx_row(*values):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c s="{int(isinstance(value, float))}"><v>{value}</v></c>'

    return f"<row>{''.join(map(cell, values))}</row>"


def xlsx(strings="", after="", **sheets):
    listed = "".join(f'<sheet name="{each}" r:id="{each}"/>' for each in sheets)
    links = "".join(
        f'<Relationship Id="{each}" Type="{RELATIONSHIPS}/worksheet" Target="worksheets/{each}.xml"/>'
        for each in sheets
    )
    return zipped(
        {
            "_rels/.rels": f'<Relationships><Relationship Id="a" Type="{RELATIONSHIPS}/officeDocument" '
            'Target="xl/workbook.xml"/></Relationships>',
            "xl/workbook.xml": f'<workbook xmlns:r="{RELATIONSHIPS}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/styles.xml": STYLES,
            "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
        }
        | {
            f"xl/worksheets/{name}.xml": f"<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>"
            for name, rows in sheets.items()
        }
    )


def ods_cell(value, times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if value is None:
        return f"{start}/>"
    if isinstance(value, str):
        return f'{start} office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
    kind = "percentage" if isinstance(value, float) else "float"
    return f'{start} office:value-type="{kind}" office:value="{value}"/>'


def ods_row(*values, times=1, each=1):
    cells = "".join(ods_cell(value, each) for value in values)
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(rows):
    spaces = " ".join(f'xmlns:{each}="urn:{each}"' for each in ("office", "table", "text"))
    content = f'<office:document {spaces}><table:table table:name="A">{rows}</table:table></office:document>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


TABLE = [("Friday",), ("Name", "HP", "spot", "level", "player"), ("Núñez", "12/20", 1.0, 1, "yes")]
PADDING = ods_row(None, each=16384, times=1_000_000)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.xlsx", xlsx(A="".join(xlsx_row(*row) for row in TABLE))),
        ("a.ods", ods("".join(ods_row(*row) for row in TABLE) + PADDING)),
    ],
    ids=["xlsx", "ods"],
)
def test_a_workbook_reads_as_it_is_shown(game, imported, name, data):
    imported(data, name)
    sheet = game.campaign.party["Núñez"]
    assert (sheet.hp, sheet.max_hp, sheet.traits) == (12, 20, {"spot": "100%", "level": 1})


def test_every_sheet_with_hit_points_is_taken_and_the_rest_are_named(game, imported):
    header = xlsx_row("name", "hp")
    data = xlsx(
        Read=xlsx_row("Hello"),
        Party=header + xlsx_row("Ana", 9),
        Spells=xlsx_row("name", "level") + xlsx_row("Sleep", 1),
        Foes=header + xlsx_row("Orc", 15),
    )
    assert "names or hit points: Read and Spells." in imported(data, "a.xlsx")
    assert list(game.campaign.encounter.characters) == ["Ana", "Orc"]


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (xlsx(A=xlsx_row("name", "hp") + xlsx_row("Ana", "x")), "Sheet A: Nothing was imported. Line 2"),
        (xlsx(A=xlsx_row("name", "hp") + '<row><c><v>1</v></c><c t="e"><v>#REF!</v></c></row>'), '"#REF!"'),
        (xlsx(A=xlsx_row("who", "hp")), "--name"),
        (xlsx(A=" " * 2**24), "larger than 16 MB"),
        (xlsx(f"<si><t>{'x' * 2**20}</t></si>", A='<row><c t="s"><v>0</v></c></row>' * 17), "16 MB"),
        (xlsx(A=xlsx_row("name") + '<row r="300"><c r="XFD300"><v>1</v></c></row>'), "span more than"),
        (ods(ods_row(1, each=2000, times=2000)), "span more than"),
        (ods(ods_row("name") + ods_row(None, times=3_000_000) + ods_row("Ana")), "span more than"),
        (ods(ods_row("name") + ods_row(None, None, each=8000) * 1100), "span more than"),
        (ods(ods_row("name") + ods_row("Rat", times=5000)), "more than 2000 characters"),
        (ods(ods_row('<text:s text:c="20000000"/>')), "16 MB"),
        (ods(ods_row("x" * 1000, times=20_000)), "16 MB"),
        (xlsx(A="<row>"), "nor a workbook"),
        (xlsx(A=xlsx_row("name"))[:-30], "nor a workbook"),
        (zipped({"a.txt": "hello"}), "nor a workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(imported, data, named):
    assert named in refusal_of(imported, data, "a.xlsx")


def test_merged_cells_signs_hidden_rows_and_formulas_are_read_or_reported(srd, imported):
    def row(name, more, attributes=""):
        return xlsx_row(name, 9).replace("</row>", f"{more}</row>").replace("<row>", f"<row{attributes}>")

    rows = xlsx_row("name", "hp", "ac", "dex")
    rows += row("Orc", '<c><v>13</v></c><c s="2"><v>3</v></c>')
    rows += row("Imp", "<c/><c><f>1+1</f></c>", ' hidden="1"')
    merged = '<mergeCells><mergeCell ref="C2:C3"/></mergeCells>'
    said = imported(xlsx(after=merged, A=rows), "a.xlsx")
    traits = [each.traits for each in srd.campaign.encounter.characters.values()]
    assert traits == [{"ac": 13, "dex": "+3"}, {"ac": 13}]
    assert "hidden in the sheet: lines 3. Formulas were never calculated in lines 3." in said
