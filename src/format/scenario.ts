// A scenario and the books that it uses, in load order.
import { foesOf } from './bestiary.js';
import { contentsOf } from './book.js';
import type { Book, Scenario } from './document.js';
import { inFigures, LIMITS } from './limits.js';
import { writeOutLists } from './lists.js';
import { shown } from './yaml-errors.js';
import { whyForeign } from './outline.js';
import { planOf } from './plan.js';
import { Problems, refuse } from './problems.js';
import { baseName } from './project.js';
import { SCENARIO_KEYS } from './schema.js';
import { checkShape } from './shape.js';
import type { Source, Span, Text } from './source.js';
import { readSpreadsheet } from './sheets/read.js';
import { requestOf } from './sheets/request.js';
import type { EntryReader } from './sheets/sheet.js';
import { SizeBudget } from './syntax.js';
import { entriesOf, field, textAt, wordsOf, type Tree } from './tree.js';
import { readYaml } from './yaml.js';

export interface BookFile {
  source: Source;
  bundled: boolean;
  /** For a bundled book that was read when the package was built. */
  tree?: () => Tree | undefined;
}

/** Finds the file that a path or an item of `use` names, or refuses. One file is always the same `Source` object. */
export type Library = (reference: Text, sort: 'rulebook' | 'spreadsheet') => BookFile;

/** A path's last part, less `.yaml`. */
export function stemOf(path: string): string {
  return baseName(path).replace(/\.ya?ml$/i, '');
}

export function bookNameOf(path: string): string {
  return stemOf(path).replace(/[- ]/g, '_').normalize();
}

/** A migration brings its own. */
export type SheetReader = typeof readSpreadsheet;

export function readScenario(
  source: Source,
  library: Library,
  problems?: Problems,
  readSheet?: SheetReader,
): Scenario {
  return new Loader(library, problems, readSheet).load(source);
}

const parsedBundled = new WeakMap<Source, Tree>();

class Loader {
  private readonly books: Book[] = [];
  /** Every book met so far, by name. One that is still being read, or was refused, has no `book`. */
  private readonly met = new Map<string, { source: Source; book?: Book }>();
  /** The chain of `use` that leads to the file being read. */
  private readonly chain: Source[] = [];
  private readonly spreadsheets: Scenario['spreadsheets'] = [];
  private readonly budget = new SizeBudget();

  constructor(
    private readonly library: Library,
    private readonly problems = new Problems(),
    private readonly readSheet = readSpreadsheet,
  ) {}

  load(source: Source): Scenario {
    const file = this.parse(source);
    if (file.form === 'empty') {
      refuse(`${source.name} is empty.`, undefined, { kind: 'start-scenario' });
    }
    this.add({ source, bundled: false }, file);
    const plan = planOf(file, this.readEntries, this.problems);
    const cohorts = plan.population.flatMap((cohort) => [cohort, ...(cohort.members ?? [])]);
    writeOutLists(this.books, [...cohorts, ...this.books.flatMap(({ foes }) => foes)], this.problems);
    this.refuseClashes();
    const foes = foesOf(this.books, this.problems);
    this.problems.throwIfAny();
    const { books, spreadsheets, problems } = this;
    return { books, name: stemOf(source.name), ...plan, foes, spreadsheets, warnings: problems.warnings };
  }

  private refuseClashes(): void {
    const uses = this.books.flatMap((book) => book.uses);
    for (const book of this.books) {
      for (const { text } of book.notWith) {
        const clash = uses.findLast((use) => use.book.name === text);
        const message = `\`${text}\` cannot be used with \`${book.name ?? 'this scenario'}\`: they have different rules for the same things.`;
        if (clash) this.problems.error(message, clash.span, `Take \`${text}\` out of \`use\`.`);
      }
    }
  }

  private readonly readEntries: EntryReader = (tree, use, { hasRoll } = { hasRoll: false }) => {
    const request = requestOf(tree);
    if (!request) return { entries: entriesOf(tree) };
    const { source } = this.library(request.from, 'spreadsheet');
    const { spreadsheet, ...listing } = this.readSheet(
      source,
      request,
      { use, hasRoll },
      this.budget,
      this.problems,
    );
    this.spreadsheets.push(spreadsheet);
    return listing;
  };

  private weigh(source: Source, usedAt?: Span): void {
    this.budget.bytes += source.text.length;
    if (source.text.length > LIMITS.fileBytes) {
      refuse(
        `${source.name} is larger than ${inFigures(LIMITS.fileBytes)} bytes. Split it into rulebooks, or keep long lists in a spreadsheet.`,
        usedAt,
      );
    }
    if (this.budget.bytes > LIMITS.totalBytes) {
      refuse(
        `This scenario and its rulebooks are over ${inFigures(LIMITS.totalBytes)} bytes in all. Use fewer books, or keep long lists in a spreadsheet.`,
        usedAt,
      );
    }
  }

  private parse(source: Source, usedAt?: Span): Tree {
    this.weigh(source, usedAt);
    const foreign = usedAt && whyForeign(source.text);
    if (foreign) refuse(`${source.name} is not a rulebook.`, usedAt, foreign);

    const file = readYaml(source, this.budget);
    if (file.form === 'empty') return file;
    const format = textAt(file, 'format');
    if (format?.text && format.text !== '1') {
      refuse(`This version of attrition reads format 1, not ${shown(format.text)}.`, format.span);
    }
    const problems = new Problems();
    checkShape(file, problems);
    for (const { key } of usedAt ? entriesOf(file) : []) {
      if (!Object.hasOwn(SCENARIO_KEYS, key.text)) continue;
      const message = `\`${key.text}\` belongs in a scenario, and this file is used as a rulebook.`;
      problems.error(message, key.span, 'Move it to the scenario that uses this file.');
    }
    problems.throwIfAny();
    return file;
  }

  /** Bundled books do not count toward a scenario's size. */
  private parseBundled({ source, tree }: BookFile, usedAt: Span): Tree {
    const file = parsedBundled.get(source) ?? tree?.() ?? new Loader(this.library).parse(source, usedAt);
    parsedBundled.set(source, file);
    return file;
  }

  private add({ source, bundled }: BookFile, file: Tree, name?: string): Book {
    const uses: Book['uses'] = [];
    this.chain.push(source);
    try {
      for (const reference of wordsOf(field(file, 'use'))) {
        if (this.budget.isTooLarge) break;
        const book = this.problems.attempt(() => this.use(reference));
        if (book && !uses.some((use) => use.book === book)) uses.push({ book, span: reference.span });
      }
    } finally {
      this.chain.pop();
    }
    const book = { name, source, bundled, uses, ...contentsOf(file, this.readEntries, this.problems) };
    this.books.push(book);
    return book;
  }

  private use(reference: Text): Book | undefined {
    const found = this.library(reference, 'rulebook');
    const { source } = found;
    if (this.chain.includes(source)) {
      const circle = [...this.chain.slice(this.chain.indexOf(source)), source];
      refuse(
        `These files use each other in a circle: ${circle.map(({ name }) => bookNameOf(name)).join(' uses ')}.`,
        reference.span,
        'Move what they share into a rulebook of its own.',
      );
    }
    const name = bookNameOf(source.name);
    const earlier = this.met.get(name);
    if (earlier?.source === source) return earlier.book;
    if (earlier) {
      refuse(
        `Two rulebooks are named ${shown(name)}: ${earlier.source.name} and ${source.name}.`,
        reference.span,
        'Rename one. To change a book that other books use, use `set` and `replace` instead of a copy.',
      );
    }
    if (this.met.size >= LIMITS.books)
      refuse(`A scenario can use at most ${LIMITS.books} rulebooks. Join some of them.`, reference.span);
    this.met.set(name, { source });
    const file = found.bundled
      ? this.parseBundled(found, reference.span)
      : this.parse(source, reference.span);
    const book = this.add(found, file, name);
    this.met.set(name, { source, book });
    return book;
  }
}
