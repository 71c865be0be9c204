// Points that each move another param have no shape in common. But they do once each is written as a setting of all
// those params, most of them to the values that they have already.
import type { Scenario, Setting, Value } from '../../format/document.js';
import { settingOf } from '../../format/settings.js';
import { looseText } from '../../format/source.js';
import type { Choice } from '../../language/check/choices.js';
import type { Checked } from '../../language/check/scenario.js';
import type { CohortPlan } from '../../language/cohort.js';
import { footprintOf, hasAny, nodesReached } from '../../language/footprint.js';
import { ONE_FIGURE } from '../../language/inputs.js';
import type { Param, TypedExpression } from '../../language/program.js';
import { textAt } from '../../language/syntax.js';
import { showValue } from '../../language/types.js';
import type { DescribedParam } from '../compiled-scenario.js';
import { entryName } from '../params.js';

const PLAIN_DICE = /^\d*d\d+(?: ?[+-] ?\d+)?$/;
/** Past this, the figures of a list would take longer to go through at each point than they save. */
const MOST_ENTRIES = 200;

/** One param, or one entry of a list. */
interface Restated {
  usual: Setting;
  /** A value as the restatement writes it, if it can. */
  write(value: string): string | undefined;
  /** Set if a value is written as its index among these. */
  choices?: Choice[];
}

export class Restatement {
  constructor(
    /** By target. */
    private readonly entries: Map<string, Restated>,
    /** Whether it writes more than figures. Its code then gives a point's own dice and results, but not its ranges. */
    readonly isLoose: boolean,
    /** Whether a point may have settings of other targets too. */
    readonly admitsOthers = false,
  ) {}

  get usual(): Setting[] {
    return [...this.entries.values()].map(({ usual }) => usual);
  }

  choicesOf({ target }: Setting): Choice[] | undefined {
    return this.entries.get(target.text)?.choices;
  }

  /** A point's settings in this form, if they can be. */
  of(own: Setting[]): Setting[] | undefined {
    const settings = new Map([...this.entries].map(([target, { usual }]) => [target, usual]));
    for (const setting of own) {
      const [target, { value }] = [setting.target.text, setting];
      const entry = this.entries.get(target);
      const text = value.form === 'one' ? entry?.write(value.code.text) : undefined;
      if (text === undefined && (entry || !this.admitsOthers)) return undefined;
      settings.set(target, text === undefined || !this.isLoose ? setting : settingOf(target, text));
    }
    return [...settings.values()];
  }
}

/** The first is the usual value. */
function asChoice(target: string, choices: Choice[]): Restated {
  const indexes = new Map(choices.map(({ code }, index) => [code.text, `${index}`]));
  return { usual: settingOf(target, 0), write: (text) => indexes.get(text), choices };
}

function choiceOf(text: string): Choice {
  return { code: looseText('--set', text) };
}

type Subject = Pick<Param, 'name' | 'per' | 'values' | 'type'>;

/** What `restate` makes of each entry of these params and figures. */
function entriesOf(
  subjects: Subject[],
  restate: (target: string, value: TypedExpression) => Restated | undefined,
): Map<string, Restated> {
  const entries = new Map<string, Restated>();
  for (const subject of subjects) {
    const { values } = subject;
    values.forEach((value, offset) => {
      const entry = restate(entryName(subject, offset), value);
      if (entry) entries.set(entry.usual.target.text, entry);
    });
  }
  return entries;
}

/** The plain figures of the wanted params, and of the wanted entries of cohorts and foes. */
export function restatedFigures(
  { program, figures }: Checked,
  isWanted: (name: string) => boolean,
): Restatement {
  const asFigure = (target: string, { is, span }: TypedExpression): Restated | undefined =>
    (is === 'constant' || is === 'arithmetic') && ONE_FIGURE.test(textAt(span))
      ? {
          usual: settingOf(target, textAt(span)),
          write: (text) => (ONE_FIGURE.test(text) ? text : undefined),
        }
      : undefined;
  const subjects = [...program.params, ...figures.written()].filter(
    ({ name, values }) =>
      isWanted(name) && values.length <= MOST_ENTRIES && new Set(values).size === values.length,
  );
  return new Restatement(entriesOf(subjects, asFigure), false);
}

/** The params that a cohort's starting values must know, since they decide which of those is rolled first. */
function orderingParams(plan: CohortPlan): Param[] {
  const { program, common, members, foes } = plan;
  const sheets = [common, ...members, ...foes];
  const starts = program.states.flatMap((state) => state.starts).filter(({ is }) => is !== 'constant');
  const rolledInOrder = sheets.flatMap((sheet) => {
    const values = [...starts, ...sheet.entries.map(({ value }) => value)];
    const rolled = values.filter((value) => hasAny(footprintOf(plan, [sheet], value), 'rolls'));
    return rolled.length > 1 ? values : [];
  });
  const code = [rolledInOrder, program.states.map((state) => state.bounds())];
  return nodesReached(plan, sheets, code).flatMap((node) => (node.is === 'param' ? node.param : []));
}

/** A value as it is written, if it can be read again from there. */
function writtenChoice({ books }: Scenario, value: TypedExpression): Choice | undefined {
  const { span, type } = value;
  if (value.is === 'constant') return choiceOf(showValue(type, value.value));
  const text = span.source.text.slice(span.start, span.end);
  const book = books.find(({ source }) => source === span.source);
  const isWhole = book ? !/[\n'"\\]/.test(text) : PLAIN_DICE.test(text);
  return isWhole ? { code: { text, span }, book } : undefined;
}

/** Makes a choice of each target's usual value and those in `values`. With `plainOnly`, only where none is a formula. */
export function restatedChoices(
  checked: Checked,
  values: Map<string, string[]>,
  { plainOnly = false, admitsOthers = false } = {},
): Restatement {
  const { program, cohorts, figures } = checked;
  const ordering = new Set(cohorts.flatMap(orderingParams).map(({ name }) => name));
  const restate = (target: string, value: TypedExpression): Restated | undefined => {
    const usual =
      values.has(target) && (value.is === 'constant' || !plainOnly) && writtenChoice(program.scenario, value);
    if (!usual) return undefined;
    const others = new Set(values.get(target)!.filter((text) => text !== usual.code.text));
    return asChoice(target, [usual, ...[...others].map(choiceOf)]);
  };
  const params = program.params.filter(({ name }) => !ordering.has(name));
  // Any other formula among these may be a starting value that reads more state.
  const isPlain = ({ is, span }: TypedExpression): boolean =>
    is === 'constant' || PLAIN_DICE.test(textAt(span));
  const written = figures
    .written()
    .filter(
      ({ subject, values }) =>
        typeof subject !== 'string' && !ordering.has(subject.name) && values.every(isPlain),
    );
  return new Restatement(entriesOf([...params, ...written], restate), true, admitsOthers);
}

/** One param that goes through many foes. */
export function restatedFoe(param: string, names: string[]): Restatement {
  return new Restatement(new Map([[param, asChoice(param, names.map(choiceOf))]]), true, true);
}

/** A setting of a whole list, as one for each entry. Any other is left as it is. */
export function entriesIn(setting: Setting, params: DescribedParam[]): Setting[] {
  const { target, value } = setting;
  const per = value.form === 'list' && params.find(({ name }) => name === target.text)?.per;
  if (!per) return [setting];
  const entries = (part: Value, indexes: string[]): (Setting | undefined)[] => {
    const labels = per.at(indexes.length);
    if (!labels)
      return [part.form === 'one' ? settingOf(`${target.text}[${indexes}]`, part.code.text) : undefined];
    if (part.form !== 'list' || part.items.length !== labels.length) return [undefined];
    // A list of flags may name the members for which they are true.
    const isMember = (item: Value): boolean =>
      item.form === 'one' && labels.includes(item.code.text) && !ONE_FIGURE.test(item.code.text);
    return part.items.every(isMember)
      ? [undefined]
      : part.items.flatMap((item, at) => entries(item, [...indexes, labels[at]]));
  };
  const found = entries(value, []);
  return found.every((each) => each !== undefined) ? found : [setting];
}
