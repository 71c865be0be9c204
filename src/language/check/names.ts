// Which declaration a name means, from where it is written.
import { longName, type Book } from '../../format/document.js';
import { didYouMean, refuse } from '../../format/problems.js';
import type { Span } from '../../format/source.js';
import type { Kind, Param, Rule, State } from '../program.js';
import type { Name } from '../syntax.js';
import type { Condition } from '../conditions.js';
import { indexOfMember, withoutNamesake } from './namesakes.js';

/** The name of the built-in kind whose members are the foes. */
export const FOE = 'foe';

export type Meaning =
  | { is: 'param'; get: () => Param }
  | { is: 'state'; get: () => State }
  | { is: 'rule'; get: () => Rule }
  | { is: 'condition'; condition: Condition }
  | { is: 'fate'; fate: number };

export type Declaration = Meaning & { short: string; book: Book; span: Span; used: boolean };

interface KindDeclaration {
  kind: Kind;
  book: Book;
  /** The names of a list's rows are found only where one is expected, or by their long names. */
  isOfList?: boolean;
}

/** The user's own files come before the bundled books. */
function ownFirst<T extends { book: Book }>(found: T[]): T[] {
  const own = found.filter(({ book }) => !book.bundled);
  return own.length > 0 ? own : found;
}

function ambiguous({ path, span }: Name, candidates: string[]): never {
  const listed = candidates.map((name) => `\`${name}\``).join(' or ');
  refuse(`\`${path.join('.')}\` could be ${listed}.`, span, 'Write the long name of the one you mean.');
}

export class Names {
  /** Kinds that no file declares, such as `condition`. A declared kind of the same name comes first. */
  readonly builtInKinds = new Map<string, Kind>();
  /** Those of them that some code has named. */
  readonly builtInKindsNamed = new Set<string>();
  private readonly declarations = new Map<Book, Map<string, Declaration>>();
  private readonly kinds = new Map<Book, Map<string, KindDeclaration>>();
  /** For each kind, the members that the user's own files gave it. */
  private readonly ownMembers = new Map<Kind, Set<string>>();
  /** By the last part of their names. */
  private readonly columns = new Map<string, Declaration[]>();
  private readonly used = new Map<Book, Book[]>();

  /** `books` is in load order, so a book comes after those it uses. */
  constructor(books: Book[]) {
    for (const book of books) {
      this.declarations.set(book, new Map());
      this.kinds.set(book, new Map());
      this.used.set(book, [...new Set(book.uses.flatMap((use) => [...this.usedBy(use.book), use.book]))]);
    }
  }

  /** Directly or not. */
  usedBy(book: Book): Book[] {
    return this.used.get(book) ?? [];
  }

  declaredIn(book: Book): Declaration[] {
    return [...(this.declarations.get(book)?.values() ?? [])];
  }

  declare(book: Book, { path: [short], span }: Name, meaning: Meaning): void {
    const own = this.declarations.get(book);
    const earlier = own?.get(short);
    if (earlier)
      refuse(`This file already has a ${earlier.is} called \`${short}\`.`, span, 'Rename one of them.');
    own?.set(short, { ...meaning, short, book, span, used: false });
  }

  declareKind(book: Book, { path: [short], span }: Name, kind: Kind, isOfList?: boolean): void {
    const own = this.kinds.get(book);
    if (own?.has(short)) refuse(`This file already has a kind, table or deck called \`${short}\`.`, span);
    own?.set(short, { kind, book, isOfList });
  }

  declareMember(book: Book, kind: Kind, member: string): void {
    kind.members.push(member);
    if (!book.bundled) this.ownMembers.set(kind, (this.ownMembers.get(kind) ?? new Set()).add(member));
  }

  /** `short` is the table's name and its own: `foe.armor`. */
  declareColumn(book: Book, short: string, span: Span, get: () => Param): void {
    const name = short.slice(short.lastIndexOf('.') + 1);
    this.columns.set(name, [
      ...(this.columns.get(name) ?? []),
      { is: 'param', get, short, book, span, used: false },
    ]);
  }

  /** `armor`, `foe.armor` or `bestiary.foe.armor`: the file's own, or else those of the books it uses. */
  columnsCalled(book: Book, { path }: Name): Declaration[] {
    const ending = `.${path.join('.')}`;
    const found = (this.columns.get(path[path.length - 1]) ?? []).filter(
      (column) =>
        `.${longName(column.book, column.short)}`.endsWith(ending) &&
        [book, ...this.usedBy(book)].includes(column.book),
    );
    const own = found.filter((column) => column.book === book);
    return own.length > 0 ? own : found;
  }

  /** What the books that `book` uses declare under a short name. */
  inUsedBooks(book: Book, short: string): Declaration[] {
    return this.usedBy(book).flatMap((used) => this.declarations.get(used)?.get(short) ?? []);
  }

  /** A param, state, rule or fate: in the file itself, then in the books it uses. */
  find(
    book: Book,
    name: Name,
    wanted: (found: Declaration) => boolean = () => true,
  ): Declaration | undefined {
    const found = this.search(this.declarations, book, name.path, wanted);
    if (found.length === 0) found.push(...this.columnsMeant(book, name).filter(wanted));
    // Fates are global: two books that name one mean the same.
    if (found.length > 1 && !found.every(({ is }) => is === 'fate')) {
      ambiguous(
        name,
        found.map((each) => longName(each.book, each.short)),
      );
    }
    return found[0];
  }

  /** As `find`, for a place where only one sort of thing can stand. */
  require<Is extends Declaration['is']>(
    book: Book,
    name: Name,
    is: Is,
    hint?: string,
  ): Declaration & { is: Is } {
    const found = this.find(book, name, (each) => each.is === is);
    if (found) return found as Declaration & { is: Is };
    const typed = name.path.join('.');
    const [other] = this.search(this.declarations, book, name.path);
    if (other) refuse(`\`${typed}\` is a ${other.is}, not a ${is}.`, name.span, hint);
    refuse(
      `There is no ${is} called \`${typed}\`.`,
      name.span,
      didYouMean(typed, this.visible(book, is)) ?? hint,
    );
  }

  findKind(book: Book, name: Name): Kind | undefined {
    const found = this.search(this.kinds, book, name.path);
    if (found.length > 1) {
      ambiguous(
        name,
        found.map((each) => longName(each.book, each.kind.name)),
      );
    }
    if (found.length === 0 && this.builtInKinds.has(name.path.join('.')))
      this.builtInKindsNamed.add(name.path[0]);
    return found[0]?.kind ?? this.builtInKinds.get(name.path.join('.'));
  }

  requireKind(book: Book, name: Name, others: string[] = []): Kind {
    const kind = this.findKind(book, name);
    if (kind) return kind;
    const typed = name.path.join('.');
    const known = [...this.visibleKinds(book).map(({ kind }) => kind.name), ...others];
    refuse(`There is no kind, table or deck called \`${typed}\`.`, name.span, didYouMean(typed, known));
  }

  /**
   * The kind that has this member: `con`, `ability.con`, `core.ability.con`. Of several, it is the one that all the
   * others' members can stand for. The foes' kind yields to a lone declared one, unless `prefersFoes`.
   */
  kindWithMember(book: Book, name: Name, prefersFoes = false): Kind | undefined {
    const member = name.path[name.path.length - 1];
    const kindPath = name.path.slice(0, -1);
    const kinds = kindPath.length ? this.search(this.kinds, book, kindPath) : this.visibleKinds(book);
    const all = kinds.filter(({ kind }) => kind.members.includes(member));
    // Each side prefers its own, so a member that the user adds never changes what a bundled book means.
    const near = all.filter(({ kind }) => this.isOwnMember(kind, member) !== book.bundled);
    const found = near.length > 0 ? near : all;
    const foes = this.builtInKinds.get(FOE);
    const mayBeFoe = kindPath.length === 0 || (kindPath.join('.') === FOE && kinds.length === 0);
    const candidates = found.map(({ kind }) => kind);
    if (foes && mayBeFoe && (found.length !== 1 || prefersFoes) && indexOfMember(foes, member) !== undefined)
      candidates.unshift(foes);
    const widest = candidates.find((kind) =>
      candidates.every((other) => other === kind || withoutNamesake(other, kind).length === 0),
    );
    if (widest) return widest;
    if (found.length > 1) {
      const alike = found.some(({ kind }) => kind !== found[0].kind && kind.name === found[0].kind.name);
      ambiguous(
        name,
        found.map((each) => `${alike ? longName(each.book, each.kind.name) : each.kind.name}.${member}`),
      );
    }
    return found[0]?.kind;
  }

  /** Whether a member from the user's own files has the short name of this bundled declaration. */
  isHiddenByMember(book: Book, found: Declaration): boolean {
    return (
      !book.bundled &&
      found.book.bundled &&
      this.visibleKinds(book).some(({ kind }) => this.isOwnMember(kind, found.short))
    );
  }

  visibleKinds(book: Book): KindDeclaration[] {
    return [book, ...this.usedBy(book)]
      .flatMap((each) => [...(this.kinds.get(each)?.values() ?? [])])
      .filter(({ isOfList }) => !isOfList);
  }

  /** Short and long names, for "did you mean". */
  visible(book: Book, is?: Declaration['is']): string[] {
    return [book, ...this.usedBy(book)]
      .flatMap((each) => this.declaredIn(each))
      .filter((each) => is === undefined || each.is === is)
      .flatMap((each) => [each.short, longName(each.book, each.short)])
      .concat(
        is === undefined || is === 'param'
          ? [...this.columns.values()].flat().flatMap(({ short }) => [short.split('.')[1], short])
          : [],
      );
  }

  /** A column's name yields to any other. */
  private columnsMeant(book: Book, name: Name): Declaration[] {
    const columns = this.columnsCalled(book, name);
    const isTaken = (): boolean =>
      name.path[0] === 'time' ||
      this.search(this.declarations, book, name.path).length > 0 ||
      (name.path.length === 1 &&
        this.visibleKinds(book).some(({ kind }) => kind.members.includes(name.path[0])));
    return columns.length > 0 && isTaken() ? [] : columns;
  }

  /** A book that declares nothing lends its name to those that it lists. */
  private onlyGathers(book: Book): boolean {
    return this.declarations.get(book)!.size + this.kinds.get(book)!.size === 0;
  }

  private isOwnMember(kind: Kind, member: string): boolean {
    return this.ownMembers.get(kind)?.has(member) ?? false;
  }

  private search<T extends { book: Book }>(
    table: Map<Book, Map<string, T>>,
    book: Book,
    path: string[],
    wanted: (found: T) => boolean = () => true,
  ): T[] {
    const within = (books: Book[]): T[] =>
      books
        .map((each) => table.get(each)?.get(path[path.length - 1]))
        .filter((found): found is T => found !== undefined && wanted(found));
    if (path.length > 2) return [];
    if (path.length === 2) {
      const named = [book, ...this.usedBy(book)].filter((each) => each.name === path[0]);
      return within(
        named.flatMap((each) => (this.onlyGathers(each) ? each.uses.map((use) => use.book) : each)),
      );
    }
    const own = within([book]);
    return own.length ? own : ownFirst(within(this.usedBy(book)));
  }
}
