// The work of `attrition run`, apart from its flags so that `--help` does not load it.
import { findScenarios } from '../format/files.js';
import { InputError, refuse } from '../format/problems.js';
import { stemOf } from '../format/scenario.js';
import type { ReportOptions } from '../report/page.js';
import { resultRows } from '../report/rows.js';
import { summaryText } from '../report/terminal.js';
import { loadCampaign, withSimulator } from '../run/run.js';
import type { Simulator } from '../run/simulator.js';
import type { Result } from '../stats/result.js';
import { EXIT } from './options.js';
import { Outputs, checkOutputs, printWarnings, withProgress } from './output.js';
import type { RunFlags } from './run.js';

/** Prints a result and writes its report. */
export async function deliverResult(
  result: Result,
  outputs: Outputs,
  source: ReportOptions,
  wasAuto = false,
): Promise<void> {
  const printed = new Set(source.campaign?.warnings.map(({ message }) => message));
  const warnings = result.warnings.filter((warning) => !printed.has(warning));
  if (result.expectations.some(({ verdict }) => verdict === 'fails')) process.exitCode ||= EXIT.failed;
  await outputs.deliver({
    json: result,
    text: () => summaryText({ ...result, warnings }, { wasAuto, width: process.stdout.columns }),
    rows: () => resultRows(result),
    page: async () => (await import('../report/page.js')).renderReport(result, source),
  });
}

async function runOnce(
  file: string,
  outputs: Outputs,
  flags: RunFlags,
  simulator: Simulator,
): Promise<Result> {
  const campaign = loadCampaign(file, flags.set);
  printWarnings(campaign.warnings);
  const result = await withProgress((onProgress) => simulator.run(campaign, { ...flags, onProgress }));
  await deliverResult(result, outputs, { campaign, file, set: flags.set }, flags.method === 'auto');
  return result;
}

export async function runScenarios(paths: string[], flags: RunFlags): Promise<void> {
  const files = findScenarios(paths);
  const isSeveral = files.length > 1;
  if (isSeveral && (flags.json || flags.csv)) {
    refuse(
      '`--json` and `--csv` take one scenario at a time.',
      undefined,
      '`attrition check` takes several.',
    );
  }
  const out = isSeveral && flags.out ? `${flags.out}/` : flags.out;
  const outputs = files.map((file) => new Outputs({ ...flags, out }, stemOf(file)));
  checkOutputs(outputs.map(({ reportPath }) => reportPath));
  await withSimulator(flags, async (simulator) => {
    for (const [place, file] of files.entries()) {
      if (place > 0) console.log();
      try {
        await runOnce(file, outputs[place], flags, simulator);
      } catch (error) {
        // One bad file does not hold up the rest of a folder.
        if (!(error instanceof InputError)) throw error;
        console.error(error.message);
        process.exitCode = EXIT.badInput;
      }
    }
  });
}
