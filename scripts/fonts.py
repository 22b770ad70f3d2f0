"""Makes fonts/ from npm font packages. fonts/README.md gives the command."""
import math
import shutil
import subprocess
import sys
from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.otlLib import builder
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

MODULES = Path(sys.argv[1])
GOOGLE = MODULES / "@expo-google-fonts"
OUT = Path(__file__).parent.parent / "fonts"

FAMILIES = {"Inter": "inter", "JetBrainsMono": "jetbrains-mono", "STIXTwoText": "stix-two-text"}
# Most text is in these. They stay uncompressed, because unpacking a WOFF2 takes a few milliseconds.
UNCOMPRESSED = {"Inter-400": "Inter-Regular", "Inter-700": "Inter-Bold", "JetBrainsMono-400": "JetBrainsMono-Regular"}
# Grave, acute, hat, tilde, bar, overline, breve, one and two dots, ring, check; arrows; three and four dots.
MARKS = [*range(0x300, 0x309), 0x30A, 0x30C, 0x20D1, 0x20D6, 0x20D7, 0x20E1, 0x20DB, 0x20DC]
# Latin and Greek letters, digits, and the letter-like symbols of physics.
BASES = [
    *(code for code in [*range(0x30, 0x7B), *range(0x391, 0x3F6)] if chr(code).isalnum()),
    *map(ord, "ıȷµħℏℓℒ∂∆Ω"),
]
# Latin, Greek, punctuation, symbols and mathematical letters. The fonts' few Arabic letters would not join up.
SYMBOLS = [*range(0x20, 0x400), *range(0x1D00, 0x2C00), 0xFFFD, *range(0x1D400, 0x1D800), *range(0x1F030, 0x1F100)]


def load(path):
    return TTFont(path, recalcTimestamp=False, recalcBBoxes=False)


def bounds(glyphs, name):
    pen = BoundsPen(glyphs)
    glyphs[name].draw(pen)
    return pen.bounds


def copy_missing_marks(font, source):
    """A letter and its mark are drawn from one font, so a font without the mark would lose the letter too."""
    scale = font["head"].unitsPerEm / source["head"].unitsPerEm
    glyphs = source.getGlyphSet()
    # Read now, while the number of glyphs is that of the file.
    for tag in ("glyf", "hmtx", "hhea", "maxp", "post", "cmap", "GDEF"):
        font[tag]
    for code in [code for code in MARKS if code not in font.getBestCmap()]:
        name = f"mark{code:04X}"
        outline = DecomposingRecordingPen(glyphs)
        glyphs[source.getBestCmap()[code]].draw(outline)
        pen = TTGlyphPen(None)
        outline.replay(TransformPen(pen, (scale, 0, 0, scale, 0, 0)))
        glyph = font["glyf"][name] = pen.glyph()
        glyph.recalcBounds(font["glyf"])
        font["hmtx"][name] = (0, glyph.xMin)
        font.setGlyphOrder(font["glyf"].glyphOrder)
        font["GDEF"].table.GlyphClassDef.classDefs[name] = 3
        for table in font["cmap"].tables:
            if table.isUnicode() and table.format != 14:
                table.cmap[code] = name
    font["maxp"].numGlyphs = len(font.getGlyphOrder())
    font.getReverseGlyphMap(rebuild=True)


def anchor_marks(font):
    """Centres each mark above each letter. The font's own anchors come later, and win where it has them."""
    cmap, glyphs, em = font.getBestCmap(), font.getGlyphSet(), font["head"].unitsPerEm
    slope = math.tan(math.radians(-font["post"].italicAngle))

    def anchor(name, edge, gap=0):
        left, bottom, right, top = bounds(glyphs, name)
        y = (top if edge == "top" else bottom) + gap
        return builder.buildAnchor(round((left + right) / 2 + slope * (y - (bottom + top) / 2)), round(y))

    plain = {cmap[code] for code in MARKS}
    # A font may swap a mark for a variant, such as "uni0307.case" over a capital.
    marks = {name: (0, anchor(name, "bottom")) for name in font.getGlyphOrder() if name.split(".")[0] in plain}
    letters = {cmap[code] for code in BASES if code in cmap}
    bases = {name: {0: anchor(name, "top", 0.07 * em)} for name in letters}
    table = font["GPOS"].table
    lookups = table.LookupList.Lookup
    for lookup in lookups:
        for part in lookup.SubTable:
            assert getattr(part, "ExtSubTable", part).LookupType not in (7, 8), "lookups refer to others by number"
    lookups.insert(0, builder.buildLookup(builder.buildMarkBasePos(marks, bases, font.getReverseGlyphMap())))
    for record in table.FeatureList.FeatureRecord:
        indices = [index + 1 for index in record.Feature.LookupListIndex]
        record.Feature.LookupListIndex = [0, *indices] if record.FeatureTag == "mark" else indices
    # Inter positions marks in Latin text only, which is why a dot lands beside a theta.
    tags = [record.FeatureTag for record in table.FeatureList.FeatureRecord]
    for record in table.ScriptList.ScriptRecord:
        features = record.Script.DefaultLangSys.FeatureIndex
        lacking = {"mark", "mkmk"} & set(tags) - {tags[index] for index in features}
        features += sorted(map(tags.index, lacking))


def save(font, name):
    if name not in UNCOMPRESSED:
        font.flavor = "woff2"
    font.save(OUT / (f"{UNCOMPRESSED[name]}.ttf" if name in UNCOMPRESSED else f"{name}.woff2"))


def make_text_faces():
    marks = load(GOOGLE / "stix-two-text/400Regular/STIXTwoText_400Regular.ttf")
    for family, package in FAMILIES.items():
        shutil.copy(GOOGLE / package / "LICENSE_FONT", OUT / f"{family}-OFL.txt")
        for path in sorted((GOOGLE / package).glob("*/*.ttf")):
            font = load(path)
            copy_missing_marks(font, marks)
            anchor_marks(font)
            save(font, f"{family}-{path.parent.name[:3]}{'-italic' if 'Italic' in path.name else ''}")


def make_fallback(name, path):
    """Emoji are left out, so that they come in colour from a package and not as outlines from here."""
    listing = r"""for (let code = 0; code < 0x20000; code++)
        if (/\p{Emoji_Presentation}/u.test(String.fromCodePoint(code))) console.log(`${code}`)"""
    emoji = set(map(int, subprocess.check_output(["node", "-e", listing]).split()))
    font = load(path)
    # These have anchors for few symbols. In a font without GPOS, the shaper centres every mark by its outline.
    subsetter = subset.Subsetter(subset.Options(name_IDs=["*"], drop_tables=["GPOS", "MATH", "FFTM"], hinting=False))
    subsetter.populate(unicodes=set(SYMBOLS) - emoji)
    subsetter.subset(font)
    save(font, name)


def make_last_resort():
    """One blank glyph for every character, 2,000 em wide: see MISSING_WIDTH in src/raster/text/coverage.ts."""
    font = FontBuilder(16, isTTF=True)
    font.setupGlyphOrder([".notdef", "missing"])
    font.setupGlyf({name: TTGlyphPen(None).glyph() for name in (".notdef", "missing")})
    font.setupHorizontalMetrics({".notdef": (0, 0), "missing": (32000, 0)})
    font.setupHorizontalHeader(ascent=12, descent=-4)
    font.setupCharacterMap({32: "missing"})
    font.setupNameTable({"familyName": "Missing Glyph", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    # Without a class, the glyph would lose its width when it stands for a combining mark.
    font.addOpenTypeFeatures("table GDEF { GlyphClassDef [missing],,,; } GDEF;")
    every = CmapSubtable.newSubtable(13)
    every.platformID, every.platEncID, every.language = 3, 10, 0
    every.cmap = dict.fromkeys(range(0x20, 0x110000), "missing")
    font.font["cmap"].tables = [every]
    font.font["head"].created = font.font["head"].modified = 3600000000
    font.font.recalcTimestamp = False
    font.save(OUT / "MissingGlyph.ttf")


make_text_faces()
make_fallback("NotoSansMath", GOOGLE / "noto-sans-math/400Regular/NotoSansMath_400Regular.ttf")
shutil.copy(GOOGLE / "noto-sans-math/LICENSE_FONT", OUT / "NotoSansMath-OFL.txt")
make_fallback("DejaVuSans-symbols", MODULES / "dejavu-fonts-ttf/ttf/DejaVuSans.ttf")
shutil.copy(MODULES / "dejavu-fonts-ttf/LICENSE", OUT / "DejaVuSans-LICENSE.txt")
make_last_resort()
