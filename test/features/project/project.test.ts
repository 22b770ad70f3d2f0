import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { projectJsonSchema } from "../../../src/features/project/json-schema.js";
import { readProject } from "../../../src/features/project/project.js";
import { selectEntries } from "../../../src/features/project/select.js";
import { parseOptions } from "../../../src/render/recipe/options.js";
import { fail, root, succeed, tempFolder, testScene, trace } from "../../support/cli.js";

const CLEAN = `version: 1
defaults:
  seed: 7
  size: 64x36
  quality: high
  set: { gravity: 1 }
outputs:
  - { scene: snow, out: docs/snow.gif, duration: 6s, max-size: 2MB }
  - scene: scenes/ball.ts
    out: [a.gif, "b-{seed}.mp4"]
    each: { seed: [a, b] }
golden-dir: fixtures/golden
golden-tolerance: 2
goldens:
  - { scene: snow, at: [0, 2.5s], scale: 0.5, transparent: true }
  - { scene: scenes/ball.ts, name: moon, at: 3, tolerance: 0, set: { radius: 4 } }
`;

const read = (text, name = "motionsim.yaml") => readProject(join(tempFolder({ [name]: text }), name));

/** A project without what depends on where its file is. */
const meaning = ({ folder, goldenDir, defaults, outputs, goldens }) => ({
  goldenDir: goldenDir.slice(folder.length),
  defaults,
  entries: [...outputs, ...goldens].map(({ place, ...entry }) => entry),
});

test("entries get the defaults that apply to them, and their place", () => {
  const { outputs, goldens, folder, goldenDir } = read(CLEAN);
  expect(goldenDir).toBe(join(folder, "fixtures/golden"));
  expect(outputs[0]).toMatchObject({ out: ["docs/snow.gif"], options: { seed: "7", quality: "high", maxSize: 2e6 } });
  expect(outputs[1]).toMatchObject({ out: ["a.gif", "b-{seed}.mp4"], each: { seed: ["a", "b"] } });
  expect(goldens[0].options).toEqual({ seed: "7", set: { gravity: 1 }, scale: 0.5, transparent: true });
  expect(goldens[0]).toMatchObject({ at: [{ frame: 0 }, { seconds: 2.5 }], tolerance: 2 });
  expect(goldens[1]).toMatchObject({ at: [{ frame: 3 }], tolerance: 0, options: { set: { gravity: 1, radius: 4 } } });
  expect(goldens[1].place).toMatch(/motionsim\.yaml:16$/);
});

describe("a project file reads the same", () => {
  test.each([
    ["with a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["with CR alone", CLEAN.replaceAll("\n", "\r")],
    ["with spaces and blank lines", CLEAN.replaceAll(": ", " :   ").replaceAll("\n", "  \n\n")],
    [
      "in capitals",
      CLEAN.replace(/\b(defaults|seed(?=:)|size|quality|high|goldens|scene(?=:)|at|true)\b/g, (word) =>
        word.toUpperCase(),
      ),
    ],
    ["with other key styles", CLEAN.replace("golden-dir", "goldenDir").replace("max-size", "max_size")],
    ["with quoted numbers", CLEAN.replace(/(version|seed|at|scale|tolerance): ([\d.]+)/g, '$1: "$2"')],
    ["with Windows paths", CLEAN.replaceAll("/", "\\")],
    ["with an anchor and a merge", `x-base: &base { scene: snow }\n${CLEAN.replaceAll("scene: snow", "<<: *base")}`],
  ])("%s", (_how, text) => expect(meaning(read(text))).toEqual(meaning(read(CLEAN))));

  test("as JSON, with tabs, a schema's address and whole numbers that end in .0", () => {
    const json = JSON.stringify({ $schema: "schema.json", ...parse(CLEAN) }, null, "\t").replace(
      '"at": 3',
      '"at": 3.0',
    );
    expect(meaning(read(json, "project.json"))).toEqual(meaning(read(CLEAN)));
  });
});

test.each(["007", "1.50", "0x1F", "12345678901234567890", "1e3", "True"])(
  "%s means what it does as a flag",
  (typed) => {
    const [entry] = read(
      `outputs: [{ scene: snow, seed: ${typed}, name: ${typed}, set: { label: ${typed} } }]`,
    ).outputs;
    expect(entry.options).toEqual(parseOptions({ seed: typed, set: { label: typed } }));
    expect(entry.name).toBe(typed);
  },
);

test.each([
  ["\ngoldnes: []", /:2: Unknown key "goldnes". Did you mean "goldens"\?/],
  ["goldens:\n  - scene: snow\n    at: 0\n    sead: 2", /:4: Unknown key "sead". Did you mean "seed"\?/],
  ["goldens:\n  - scene: snow\n    at:\n      - 0\n      - -1", /:5: at must be a frame from 0/],
  ["goldens:\n  - { scene: snow, at: [] }", /:2: at needs at least one value/],
  ["goldens:\n  - { scene: snow }", /:2: This entry needs its frames/],
  ["goldens:\n  - { at: 0 }", /:2: This entry needs a scene/],
  ["goldens:\n  - snow", /:2: A golden entry is a mapping/],
  ["goldens:\n  - { scene: snow, at: 0, frames: 5 }", /:2: frames has no meaning here/],
  ["goldens:\n  - { scene: snow, at: 0, At: 1 }", /:2: at is given twice/],
  ["goldens:\n  - { scene: snow, at: 0, tolerance: 256 }", /:2: tolerance must be a whole number from 0 to 255/],
  ["outputs:\n  - scene: snow\n    size: 0x240", /:3: size must be WIDTHxHEIGHT.*"0x240"/],
  ["outputs:\n  - scene: snow\n    frames: 3\n    duration: 1s", /:4: Give frames or duration, not both/],
  ["outputs:\n  - scene: snow\n    each: [1, 2]", /:3: each must be a mapping/],
  ["outputs:\n  - scene: snow\n    input:\n      - { at: 0, key: Spcae, for: 1 }", /:4: .*Did you mean "Space"/],
  ["outputs:\n  - scene: snow\n    matte: #ffffff", /:3: .*put the colour in quotes/],
  ["outputs:\n  - { scene: snow, out: a-{seed}.gif }", /:2: .*\{placeholders\} in quotes/],
  ["outputs:\n  - { scene:snow }", /:2: .*Put a space after the colon/],
  ["defaults:\n  seed:7\n  fps: 30", /:2: .*Put a space after the colon/],
  ["defaults:\n\tseed: 7", /:2: .*Indent with spaces/],
  ["defaults:\n  seed:\u00A07\n  fps: 30", /:2: .*no-break/],
  ["defaults: {}\ndefaults: {}", /:2: Map keys must be unique/],
  ["version: 2\nnovelty: 1", /:1: This project file has version 2/],
  ["- scene: snow", /:1: A project file is a mapping/],
  [Buffer.from("\uFEFFgoldens: []", "utf16le"), /is not UTF-8/],
])("%j is refused with its line and cause", (text, message) => expect(() => read(text)).toThrow(message));

test("any data is either read or refused with a place", () => {
  const key = fc.constantFrom(
    ..."defaults outputs goldens scene name at out each set input seed size __proto__".split(" "),
  );
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 4 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie("data"), { maxLength: 2 }),
      fc.dictionary(key, tie("data"), { maxKeys: 3 }),
    ),
  }));
  const entry = fc.dictionary(key, data, { maxKeys: 2 }).map((more) => ({ scene: "snow", ...more }));
  const project = fc.oneof(
    data,
    fc.dictionary(fc.constantFrom("outputs", "goldens"), fc.array(entry, { maxLength: 2 })),
  );
  const check = (value) => {
    try {
      expect(read(stringify(value)).goldens).toBeInstanceOf(Array);
    } catch (error) {
      expect(error).toMatchObject({ name: "UsageError", message: expect.stringMatching(/motionsim\.yaml:\d+: /) });
    }
  };
  fc.assert(fc.property(project, check), { seed: 4, numRuns: 200 });
});

test("a filter picks by scene or by name, and one that picks nothing is refused", () => {
  const { goldens } = read(CLEAN);
  const picked = (...filters) => selectEntries(goldens, filters).map(({ scene }) => scene);
  expect(picked()).toHaveLength(2);
  expect(picked("Snow")).toEqual(["snow"]);
  for (const filter of ["moon", "ball", "./scenes/ball.ts"]) expect(picked(filter)).toEqual(["scenes/ball.ts"]);
  expect(() => picked("snow", "mon")).toThrow('Did you mean "moon"?');
});

test("the command line finds motionsim.yml, and names a project file that is not there", async () => {
  const cwd = tempFolder({ "motionsim.yml": `goldens: [{ scene: ${JSON.stringify(testScene("ball"))}, at: 0 }]` });
  expect((await succeed(["golden", "update"], { cwd })).stdout).toContain("ball-000000.png");
  expect(await fail(2, ["golden", "check"], { cwd: tempFolder() })).toContain(
    "There is no project file motionsim.yaml",
  );
});

test("an input script plays the same however it was saved or typed", async () => {
  const cwd = tempFolder({
    "echo.js": `export default { init: () => ({}), draw() {},
      step: (state, { pointer, keys }) => Object.assign(state, pointer, { up: keys.has("ArrowUp") }) };`,
    "clean.yaml": "- { at: 0, pointer: [10, 20] }\n- { at: 0.1, key: ArrowUp, for: 1 }\n- { at: 0.1, button: down }\n",
    "typed.yaml":
      '\uFEFF- AT : "0"\r\n  Pointer: [ "10", 20.0 ]\r\n\r\n- {at: 100ms, KEY: arrow up, for: 1s}\r\n- {at: .10, button: Down}',
  });
  const [clean, typed] = await Promise.all(
    ["clean.yaml", "typed.yaml"].map((file) => trace(["echo.js", "--frames", 6, "--input", file], { cwd })),
  );
  expect(clean[5].state).toEqual({ x: 10, y: 20, down: true, up: true });
  expect(typed).toEqual(clean);
});

test("the published JSON Schema is current: node scripts/schema.js writes it", () => {
  const published = JSON.parse(readFileSync(join(root, "schema/motionsim.schema.json"), "utf8"));
  expect(published).toEqual(projectJsonSchema());
  const golden = published.properties.goldens.anyOf[0].items;
  expect(golden).toMatchObject({ required: ["scene", "at"], additionalProperties: false });
  expect(Object.keys(golden.properties)).toContain("motion-blur");
});
