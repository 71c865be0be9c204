// How often the user's own code was reached, and what never was.
import { longName } from '../../format/document.js';
import {
  ruleName,
  type CycleEntry,
  type ExposureEntry,
  type PhaseEntry,
  type RuleEntry,
} from '../../format/document.js';
import type { Source, Span, Text } from '../../format/source.js';
import type { Mark } from '../../model/model.js';
import type { Runs } from '../../stats/ledger.js';
import type { Facts } from './facts.js';
import { quoted } from './names.js';
import type { CohortExplanation, PriorityFigures, Unreached } from './result.js';
import { groupsOf } from '../../language/collections.js';

function exposuresIn(stages: (PhaseEntry | CycleEntry)[]): ExposureEntry[] {
  return stages.flatMap((stage) => (stage.form === 'phase' ? stage.exposure : exposuresIn(stage.phases)));
}

const keyOf = (is: Mark['is'], { start, end }: Span): string => `${is} ${start} ${end}`;

export class Coverage {
  /** Every mark that the model has, and how often it was reached in a run. */
  private readonly marks = new Map<Source, Map<string, { mark: Mark; count: number }>>();

  constructor(
    private readonly facts: Facts,
    private readonly runs: Runs,
  ) {
    const add = (mark: Mark, count: number): void => {
      const inFile = this.marks.get(mark.span.source) ?? new Map();
      const key = keyOf(mark.is, mark.span);
      this.marks.set(
        mark.span.source,
        inFile.set(key, { mark, count: count + (inFile.get(key)?.count ?? 0) }),
      );
    };
    for (const { subject } of facts.plan.sites)
      if (subject.is === 'code') for (const mark of subject.marks) add(mark, 0);
    for (const { subject, up } of facts.of('code'))
      for (const mark of subject.marks) add(mark, runs.total(up));
  }

  /** Of the patterns that anyone in this cohort casts by. */
  get priorities(): PriorityFigures[] {
    const { names } = this.facts;
    return names.scenario.casting
      .filter(({ priority }) => priority.some((entry) => this.countOf('body', entry.do.span) !== undefined))
      .map(({ name, priority }) => ({
        pattern: name.text,
        entries: priority.map(({ do: code }) => ({
          text: quoted(code.text),
          ...names.lineOf(code.span),
          taken: this.countOf('body', code.span) ?? 0,
        })),
      }));
  }

  get lines(): CohortExplanation['lines'] {
    const marks = this.all.filter(({ mark }) => mark.is === 'statement' || mark.is === 'branch');
    const placed = marks.map(({ mark: { is, span }, count }) => ({
      is,
      span,
      count,
      at: this.facts.names.lineOf(span),
    }));
    return [...groupsOf(placed, ({ at }) => `${at.file} ${at.line}`).values()]
      .map((some) => some.sort((a, b) => a.span.start - b.span.start || a.count - b.count)[0])
      .map(({ at, count }) => ({ ...at, count: count && count / this.runs.count }))
      .sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line);
  }

  get never(): Unreached[] {
    const entries = this.priorities.flatMap(({ pattern, entries: all }) =>
      all.flatMap(({ taken, text, ...line }): Unreached[] =>
        taken ? [] : [{ kind: 'entry', text: `${pattern}: ${text}`, ...line }],
      ),
    );
    return [...this.idleCode(), ...this.idleBranches(), ...this.idleRows(), ...entries];
  }

  private get all(): { mark: Mark; count: number }[] {
    return [...this.marks.values()].flatMap((inFile) => [...inFile.values()]);
  }

  /** For one run. Undefined if the model does not have it. */
  private countOf(is: Mark['is'], span: Span): number | undefined {
    const count = this.marks.get(span.source)?.get(keyOf(is, span))?.count;
    return count && count / this.runs.count;
  }

  private unreached(kind: Unreached['kind'], text: string, span: Span): Unreached {
    return { kind, text, ...this.facts.names.lineOf(span) };
  }

  private idleCode(): Unreached[] {
    const { facts, runs } = this;
    const { names, cohort } = facts;
    const { books, population, regime } = names.scenario;
    const own = books.filter(({ bundled }) => !bundled).reverse();
    const isIdle = ({ span }: Text): boolean => !this.countOf('body', span);
    const idle = (kind: Unreached['kind'], entries: RuleEntry[], prefix = ''): Unreached[] =>
      entries
        .filter(({ body }) => isIdle(body))
        .map(({ key }) => this.unreached(kind, prefix + key.text, key.span));
    // A rule whose body is replaced has still run.
    const called = new Set(
      facts
        .of('code')
        .flatMap(({ subject, up }) => (runs.total(up) > 0 ? subject.calls.map(({ rule }) => rule) : [])),
    );
    const entry = population.find(
      ({ name }) => name.text.normalize() === (cohort.each?.family ?? cohort.name),
    );
    // Exposures that are written alike may share their code.
    const exposures = [...groupsOf(exposuresIn(regime), (exposure) => exposure.do.text).values()];
    return [
      ...own.flatMap((book) =>
        book.rules.flatMap((rule) => {
          const long = longName(book, ruleName(rule));
          return called.has(long) || !isIdle(rule.body)
            ? []
            : this.unreached('rule', names.rule(long), rule.key.span);
        }),
      ),
      ...idle(
        'replacement',
        [...own, entry, ...(entry?.members ?? [])].flatMap((sheet) => sheet?.replace ?? []),
      ),
      ...own.flatMap(({ on, conditions }) => [
        ...idle('hook', on),
        ...conditions.flatMap((condition) => idle('hook', condition.on, `${condition.name.text}: `)),
      ]),
      ...exposures
        .filter((alike) => alike.every((exposure) => isIdle(exposure.do)))
        .flat()
        .map(({ name, do: code }) => this.unreached('exposure', name ?? quoted(code.text), code.span)),
    ];
  }

  private idleBranches(): Unreached[] {
    return this.all
      .flatMap(({ mark, count }) => (count > 0 ? (mark.branches ?? []) : []))
      .filter(({ span }) => !this.countOf('branch', span))
      .sort((a, b) => a.span.start - b.span.start)
      .map(({ text, span }) => this.unreached('branch', quoted(text), span));
  }

  private idleRows(): Unreached[] {
    const { facts, runs } = this;
    const rolled = groupsOf(
      facts.of('row').filter(({ up }) => runs.total(up) > 0),
      ({ subject }) => subject.table,
    );
    const inModel = new Set(
      facts.plan.sites.flatMap(({ subject }) => (subject.is === 'row' ? subject.table : [])),
    );
    const own = facts.names.scenario.books.filter(({ bundled }) => !bundled);
    return own.flatMap((book) =>
      book.tables.flatMap(({ name, rows }) => {
        const table = longName(book, name.text.normalize());
        // A table that no code rolls on is a list of figures.
        if (!rolled.has(table))
          return inModel.has(table) ? this.unreached('table', name.text, name.span) : [];
        const seen = new Set(rolled.get(table)!.map(({ subject, keys }) => subject.rows[keys.detail]));
        return rows
          .filter((row) => !seen.has(row.name.text.normalize()))
          .map((row) =>
            this.unreached('row', `${name.text}: ${row.name.label ?? row.name.text}`, row.name.span),
          );
      }),
    );
  }
}
