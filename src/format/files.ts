// The only part of the reader that touches the disk.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve, win32 } from 'node:path';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';
import type { Book, Scenario } from './document.js';
import { inFigures, LIMITS } from './limits.js';
import { shown } from './yaml-errors.js';
import { sortOf, whyForeign } from './outline.js';
import { didYouMean, InputError, refuse } from './problems.js';
import { projectFrom, type Link, type Project } from './project.js';
import { bookNameOf, readScenario, stemOf, type BookFile, type Library } from './scenario.js';
import type { Source, Span, Text } from './source.js';
import { IS_SPREADSHEET, IS_WORKBOOK } from './sheets/sheet.js';
import { workbookOrRefusal, type WorkbookReading } from './sheets/workbook-text.js';
import { treeFromText } from './tree-text.js';
import { utf8Text } from './utf8.js';

/** src/format/ and dist/format/ are both two folders below the package. */
const BUNDLED = fileURLToPath(new URL('../../scenarios/rules/', import.meta.url));
const TREES = fileURLToPath(new URL('../../dist/rules/', import.meta.url));
const WORKBOOK_READER = fileURLToPath(new URL('../../dist/node/workbook-reader.js', import.meta.url));
const IS_YAML = /\.ya?ml$/i;

export function bundledBookNames(): string[] {
  return readdirSync(BUNDLED)
    .filter((file) => IS_YAML.test(file))
    .map(stemOf)
    .sort();
}

/** Runs a call on the file system, and says in words why it failed. */
function onDisk<T>(path: string, span: Span | undefined, call: () => T): T {
  try {
    return call();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') refuse(`There is no file ${shown(path)}.`, span);
    return refuse(`${shown(path)} cannot be read (${code === 'EACCES' ? 'no permission' : code}).`, span);
  }
}

function readBytes(path: string, span: Span | undefined, mostBytes: number): Uint8Array {
  const stats = onDisk(path, span, () => statSync(path));
  if (!stats.isFile())
    refuse(`${path} is ${stats.isDirectory() ? 'a folder' : 'a device or a pipe'}, not a file.`, span);
  if (stats.size > mostBytes) refuse(`${path} is larger than ${inFigures(mostBytes)} bytes.`, span);
  // The files of /proc claim to be empty, and some never end.
  return stats.size === 0 ? new Uint8Array() : onDisk(path, span, () => readFileSync(path));
}

export function readText(path: string, span?: Span, mostBytes: number = LIMITS.fileBytes): string {
  return utf8Text(path, readBytes(path, span, mostBytes), span);
}

/** Loading a scenario is synchronous and the library is not, so it runs in a process of its own. */
function readWorkbook(path: string, span?: Span): string {
  const { status, stdout } = spawnSync(process.execPath, [WORKBOOK_READER], {
    input: readBytes(path, span, LIMITS.sheetBytes),
    encoding: 'utf8',
    maxBuffer: LIMITS.workbookBytes,
  });
  const reading: WorkbookReading = status === 0 ? JSON.parse(stdout) : { failure: 'too large' };
  return workbookOrRefusal(path, reading, span);
}

function bundledPath({ text, span }: Text): string {
  const names = bundledBookNames();
  const name = bookNameOf(text);
  if (names.includes(name)) return join(BUNDLED, `${name}.yaml`);
  const hint = existsSync(join(dirname(span.source.name), `${text}.yaml`))
    ? `For your own file, write ${shown(`./${text}.yaml`)}.`
    : (didYouMean(text, names) ?? '`attrition rules` lists them. Name your own by its path: `./house.yaml`.');
  return refuse(`There is no bundled rulebook ${shown(text)}.`, span, hint);
}

function pathOf(reference: Text, sort: 'rulebook' | 'spreadsheet'): string {
  const { text, span } = reference;
  if (!/[./\\]/.test(text)) return bundledPath(reference);
  if (win32.isAbsolute(text)) {
    const example = sort === 'rulebook' ? 'house.yaml' : 'heroes.csv';
    refuse(
      `A ${sort} is named by its path from this file.`,
      span,
      `Write \`./${example}\` or \`../${example}\`.`,
    );
  }
  if (sort === 'rulebook' && !IS_YAML.test(text))
    refuse("A rulebook's file name ends in `.yaml` or `.yml`.", span);
  return join(dirname(span.source.name), text.replaceAll('\\', '/'));
}

/** Kept from one scenario to the next, since the loader parses a bundled `Source` only once. */
const bundledSources = new Map<string, Source>();

const spreadsheetsRead = new Set<string>();

/** Whether a scenario has taken entries from this file, so that no output may take its place. */
export function isSpreadsheetInUse(path: string): boolean {
  return existsSync(path) && spreadsheetsRead.has(realpathSync(path));
}

/** Reads each file once, by whatever path it is reached. */
class Shelf {
  private readonly files = new Map<string, BookFile>();

  readonly library: Library = (reference, sort) => {
    const [path, { span }] = [pathOf(reference, sort), reference];
    // Errors quote a spreadsheet, and a link in a stranger's pull request can lead to any file.
    if (sort === 'spreadsheet' && !IS_SPREADSHEET.test(onDisk(path, span, () => realpathSync(path))))
      refuse(`${path} is a link to a file that is not a spreadsheet.`, span);
    return this.open(path, span, true);
  };

  open(path: string, span?: Span, asBook = false): BookFile {
    const real = onDisk(path, span, () => realpathSync(path));
    let file = this.files.get(real);
    if (!file) {
      const bundled = asBook && dirname(real) === resolve(BUNDLED);
      const name = bundled ? `attrition/scenarios/rules/${stemOf(real)}.yaml` : path;
      const text = IS_WORKBOOK.test(path)
        ? readWorkbook(path, span)
        : readText(path, span, IS_SPREADSHEET.test(path) ? LIMITS.sheetBytes : LIMITS.fileBytes);
      const known = bundled ? bundledSources.get(real) : undefined;
      file = { source: known?.text === text ? known : { name, text }, bundled };
      if (bundled) {
        const [{ source }, tree] = [file, join(TREES, `${stemOf(real)}.json`)];
        bundledSources.set(real, source);
        if (existsSync(tree)) file.tree = () => treeFromText(readFileSync(tree, 'utf8'), source);
      }
      // A link in a stranger's pull request can lead to any file on the machine.
      const foreign = !asBook && real !== resolve(path) && whyForeign(file.source.text);
      if (foreign) refuse(`${path} is reached through a link, and is not a scenario.`, span, foreign);
      if (IS_SPREADSHEET.test(real)) spreadsheetsRead.add(real);
      this.files.set(real, file);
    }
    return file;
  }
}

export function loadScenario(path: string): Scenario {
  const shelf = new Shelf();
  return readScenario(shelf.open(path).source, shelf.library);
}

/** A file and those that it names, for editing. They may have errors, which can hide some from the reader. */
export function loadProject(path: string): { project: Project; isWhole: boolean } {
  const shelf = new Shelf();
  const root = shelf.open(path).source;
  const links: Link[] = [];
  const library: Library = (reference, sort) => {
    const file = shelf.library(reference, sort);
    // A scenario can point at any file on the machine, and the project may be sent on.
    const isOurs = sort === 'spreadsheet' || !whyForeign(file.source.text);
    if (!file.bundled && isOurs) links.push({ reference, source: file.source });
    return file;
  };
  let isWhole = true;
  try {
    readScenario(root, library);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    isWhole = false;
  }
  return { project: projectFrom(root, links), isWhole };
}

/** Rulebooks of one's own are found from the folder of `name`. */
export function scenarioFromText(text: string, name = 'scenario.yaml'): Scenario {
  return readScenario({ name, text }, new Shelf().library);
}

/** An empty scenario that uses rulebooks: a bundled one by name, or a file by its path. */
export function loadRulebook(...namesOrPaths: string[]): Scenario {
  const shelf = new Shelf();
  const source: Source = { name: 'rulebook', text: `use: ${JSON.stringify(namesOrPaths)}` };
  try {
    return readScenario(source, (reference, sort) =>
      reference.span.source === source && IS_YAML.test(reference.text)
        ? shelf.open(reference.text, undefined, true)
        : shelf.library(reference, sort),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.problems.map((each) => (each.span?.source === source ? { ...each, span: undefined } : each)),
    );
  }
}

export function loadBook(nameOrPath: string): Book {
  return loadRulebook(nameOrPath).books.at(-2)!;
}

/** A file that cannot be read counts as a scenario, so that loading it says why. */
function sortOfFile(path: string): ReturnType<typeof sortOf> {
  try {
    return sortOf(readText(path));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return 'scenario';
  }
}

export interface FoundFile {
  path: string;
  isRulebook: boolean;
}

function find(paths: string[], rulebooksToo: boolean): FoundFile[] {
  const found = paths.flatMap((path) => {
    if (!onDisk(path, undefined, () => statSync(path)).isDirectory())
      return [{ path, sort: sortOfFile(path) }];
    const inside = globSync('**/*.{yaml,yml}', {
      cwd: path,
      ignore: '**/node_modules',
      caseSensitiveMatch: false,
    })
      .sort()
      .map((file) => ({ path: join(path, file), sort: sortOfFile(join(path, file)) }))
      .filter(({ sort }) => sort === 'scenario' || (rulebooksToo && sort === 'rulebook'));
    if (inside.length === 0) refuse(`There are no scenarios in the folder ${shown(path)}.`);
    return inside;
  });
  // A file that is reached twice keeps its real path, beside which its baseline is.
  const once = new Map<string, (typeof found)[number]>();
  for (const file of found) {
    const real = onDisk(file.path, undefined, () => realpathSync(file.path));
    if (!once.has(real) || real === resolve(file.path)) once.set(real, file);
  }
  return [...once.values()].map(({ path, sort }) => ({ path, isRulebook: sort === 'rulebook' }));
}

/** The files named, and the scenarios in and below the folders named. */
export function findScenarios(paths: string[]): string[] {
  return find(paths, false).map(({ path }) => path);
}

export function findScenariosAndRulebooks(paths: string[]): FoundFile[] {
  return find(paths, true);
}
