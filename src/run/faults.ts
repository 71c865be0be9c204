import { join } from 'shlex';
import { inFigures } from '../format/limits.js';
import { refuse } from '../format/problems.js';
import type { Campaign } from '../model/campaign.js';
import { compile } from '../model/compile.js';
import type { Fault } from '../engines/engine.js';
import { formatShare } from '../stats/figures.js';

/** The `--set` flags that turn the scenario as written into this campaign. */
function settingFlags({ scenario, params }: Campaign): string[] {
  const written = new Map(compile(scenario).params.map(({ name, value }) => [name, value]));
  return params
    .filter(({ name, value }) => written.get(name) !== value)
    .flatMap(({ name, value }) => ['--set', `${name}=${value}`]);
}

function pathOf({ scenario }: Campaign): string {
  return scenario.books[scenario.books.length - 1].source.name;
}

export function refuseFault(
  campaign: Campaign,
  cohort: string,
  seed: string,
  { character, site }: Fault,
): never {
  const { message, span } = campaign.sites[site];
  const command = join([
    ...['attrition', 'trace', pathOf(campaign), '--cohort', cohort, '--character', String(character)],
    ...(seed === campaign.scenario.seed ? [] : ['--seed', seed]),
    ...settingFlags(campaign),
  ]);
  refuse(
    message,
    span,
    `It happened to character ${inFigures(character)} of \`${cohort}\`. See how: ${command}`,
  );
}

export function refusePossibleFault(campaign: Campaign, cohort: string, site: number, chance: number): never {
  const { message, span } = campaign.sites[site];
  const command = join([
    'attrition',
    'run',
    pathOf(campaign),
    '--method',
    'sample',
    ...settingFlags(campaign),
  ]);
  const odds = `A character of \`${cohort}\` has a chance of ${formatShare(chance)} of meeting this.`;
  refuse(message, span, `${odds} To look for one to trace: ${command}`);
}
