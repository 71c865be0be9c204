// What `why` calls rules, states and places in the user's files.
import { longName, ruleName, type Book, type Scenario } from '../../format/document.js';
import { publicName, lineAndColumn, type Span } from '../../format/source.js';
import { labelsOf } from '../../model/labels.js';
import type { Step } from '../../model/ledger/sites.js';
import type { FileLine } from './result.js';

const LONGEST_QUOTE = 48;

/** Code on one line, cut short if it is long. */
export function quoted(code: string): string {
  const letters = [...code.replace(/\s+/g, ' ').trim()];
  return letters.length > LONGEST_QUOTE
    ? `${letters.slice(0, LONGEST_QUOTE - 1).join('')}…`
    : letters.join('');
}

/** From each long name to the short one, unless two books have that. */
function shortNames(books: Book[], namesIn: (book: Book) => string[]): Map<string, string> {
  const uses = new Map<string, number>();
  for (const name of books.flatMap(namesIn)) uses.set(name, (uses.get(name) ?? 0) + 1);
  return new Map(
    books.flatMap((book) =>
      namesIn(book).flatMap((name) => (uses.get(name) === 1 ? [[longName(book, name), name]] : [])),
    ),
  );
}

export class ShownNames {
  /** By long name: the rules, and the conditions, whose hooks run as rules do. */
  readonly declared = new Map<string, { about?: string; isOwn: boolean; isRule: boolean }>();
  private readonly rules: Map<string, string>;
  private readonly states: Map<string, string>;
  private readonly lines = new Map<Span, FileLine>();

  constructor(readonly scenario: Scenario) {
    const { books } = scenario;
    const named = (entries: { name: { text: string } }[]): string[] =>
      entries.map(({ name }) => name.text.normalize());
    this.rules = shortNames(books, ({ rules, conditions }) => [...rules.map(ruleName), ...named(conditions)]);
    this.states = shortNames(books, ({ state }) => named(state));
    for (const book of books) {
      const declare = (name: string, about: string | undefined, isRule: boolean): unknown =>
        this.declared.set(longName(book, name), { about, isOwn: !book.bundled, isRule });
      for (const entry of book.rules) declare(ruleName(entry), entry.about, true);
      for (const { name, about } of book.conditions) declare(name.text.normalize(), about, false);
    }
  }

  rule(long: string): string {
    return this.rules.get(long) ?? long;
  }

  state(long: string): string {
    return this.states.get(long) ?? long;
  }

  /** `cast_spell(fireball)`. */
  step({ rule, member }: Step): string {
    return (
      this.rule(rule) + (member === undefined ? '' : `(${labelsOf(this.scenario).value(member) ?? member})`)
    );
  }

  /** For a change that is made in no rule. Without a statement, it is a bound that moved. */
  statement(text: string | undefined): string {
    return text ? quoted(text) : 'its bounds';
  }

  lineOf(span: Span): FileLine {
    if (!this.lines.has(span))
      this.lines.set(span, {
        file: publicName(span.source.name),
        line: lineAndColumn(span).line,
      });
    return this.lines.get(span)!;
  }
}
