import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find(existsSync);

export const hasChromium = executablePath !== undefined;

export const launchChromium = () =>
  chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
