// Points that each move another param have no shape in common. But they do once each is written as a setting of all
// those params, most of them to the values that they have already.
import type { Setting } from '../../format/document.js';
import { settingOf } from '../../format/settings.js';
import type { Checked } from '../../language/check/scenario.js';
import { fightsIn, type CohortPlan } from '../../language/cohort.js';
import { constantOf, isFixed } from '../../language/constants.js';
import { footprintOf, hasAny, nodesReached } from '../../language/footprint.js';
import type { Param, Type, TypedExpression } from '../../language/program.js';
import { textAt } from '../../language/syntax.js';
import { isKind, showValue } from '../../language/types.js';
import { entryName } from '../params.js';
import { FIGURE, figureIn } from './shape.js';

const ONE_FIGURE = new RegExp(`^-?${FIGURE}$`);
const PLAIN_DICE = /^(\d*d\d+)(?: ?([+-]) ?([1-9]\d{0,8}))?$/;
/** Past this, the figures of a list would take longer to go through at each point than they save. */
const MOST_ENTRIES = 200;

/** One param, or one entry of a list. */
interface Restated {
  usual: Setting;
  /** A value as the restatement writes it, if it can. */
  write(value: string): string | undefined;
  /** Set if a value is written as its index among these. The compiler then allows for any of them. */
  choices?: number[];
}

export class Restatement {
  constructor(
    /** By target. */
    private readonly entries: Map<string, Restated>,
    /** Whether it writes more than figures. Its code then gives a point's own dice and results, but not its ranges. */
    readonly isLoose: boolean,
    /** Whether a point may have settings of other targets too. */
    private readonly admitsOthers = false,
  ) {}

  get usual(): Setting[] {
    return [...this.entries.values()].map(({ usual }) => usual);
  }

  choicesOf({ target }: Setting): number[] | undefined {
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

function restated(target: string, value: string, write: Restated['write'], choices?: number[]): Restated {
  return { usual: settingOf(target, write(value)!), write, choices };
}

/** What the text of a plain value stands for. */
function valueOf(text: string, type: Type): number | undefined {
  if (isKind(type) || type === 'flag') {
    const index = (isKind(type) ? type.members : ['false', 'true']).indexOf(text);
    return index < 0 ? undefined : index;
  }
  const isPlain = ONE_FIGURE.test(text) && text.endsWith('%') === (type === 'percentage');
  return isPlain ? figureIn(text) : undefined;
}

/** The first of `texts` is the usual one. */
function asChoice(target: string, texts: string[], type: Type): Restated | undefined {
  const choices = [...new Set(texts.flatMap((text) => valueOf(text, type) ?? []))];
  const write = (text: string): string | undefined => {
    const index = choices.indexOf(valueOf(text, type)!);
    return index < 0 ? undefined : `${index}`;
  };
  return write(texts[0]) ? restated(target, texts[0], write, choices) : undefined;
}

/** A figure has no sign of its own, so there is one to add and one to take away. */
function asDice(target: string, value: string): Restated | undefined {
  const [, usual] = PLAIN_DICE.exec(value) ?? [];
  const write = (text: string): string | undefined => {
    const [, dice, sign, size] = PLAIN_DICE.exec(text) ?? [];
    return dice === usual ? `${dice} + ${sign === '+' ? size : 0} - ${sign === '-' ? size : 0}` : undefined;
  };
  return usual ? restated(target, value, write) : undefined;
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
    if (values.length > MOST_ENTRIES || new Set(values).size < values.length) continue;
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
      ? restated(target, textAt(span), (text) => (ONE_FIGURE.test(text) ? text : undefined))
      : undefined;
  const subjects = [...program.params, ...figures.written()].filter(({ name }) => isWanted(name));
  return new Restatement(entriesOf(subjects, asFigure), false);
}

/** The params that must be known when a cohort is compiled, since its slots or the order of its dice rest on them. */
function fixedParams(plan: CohortPlan): Param[] {
  const { program, common, members, foes } = plan;
  const sheets = [common, ...members, ...foes];
  const starts = program.states.flatMap((state) => state.starts).filter(({ is }) => is !== 'constant');
  const rolledInOrder = sheets.flatMap((sheet) => {
    const values = [...starts, ...sheet.entries.map(({ value }) => value)];
    const rolled = values.filter((value) => hasAny(footprintOf(plan, [sheet], value), 'rolls'));
    return rolled.length > 1 ? values : [];
  });
  const code = [
    rolledInOrder,
    program.states.map((state) => state.bounds()),
    fightsIn(program.regime).flatMap((against) => against.foes.map(({ count }) => count)),
  ];
  const read = nodesReached(plan, sheets, code).flatMap((node) => (node.is === 'param' ? node.param : []));
  return [...program.shapingParams, ...read];
}

/** Makes a choice of each target's usual value and those in `values`; or for plain dice, an input of what is added. */
export function restatedChoices(checked: Checked, values: Map<string, string[]>): Restatement {
  const fixed = new Set(checked.cohorts.flatMap(fixedParams).map(({ name }) => name));
  const restate = (target: string, value: TypedExpression): Restated | undefined => {
    const { type, span } = value;
    if (!values.has(target)) return undefined;
    if (value.is !== 'constant' && !ONE_FIGURE.test(textAt(span))) return asDice(target, textAt(span));
    return asChoice(target, [showValue(type, constantOf(value)!), ...values.get(target)!], type);
  };
  const params = checked.program.params.filter(({ name }) => !fixed.has(name));
  // An entry of a cohort or a foe may be a starting value, or a count.
  const dice = checked.figures.written().filter(({ values }) => values.every((value) => !isFixed(value)));
  return new Restatement(entriesOf([...params, ...dice], restate), true);
}

/** One param that goes through many foes. */
export function restatedFoe({ program }: Checked, param: string, names: string[]): Restatement {
  const { type } = program.params.find(({ name }) => name === param)!;
  return new Restatement(new Map([[param, asChoice(param, names, type)!]]), true, true);
}
