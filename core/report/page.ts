import { basename } from 'node:path';
import type { ReportFacts } from './facts.js';
import { type Html, html, plain } from './html.js';
import { heldActions, lessonList, recoveryList, waitingQuestions } from './lists.js';
import { audits, repairsByAttempt, tokensAgainstBudget, turnsOverTime, whatWasCaught } from './overview.js';
import { totalsOf } from './tally.js';
import { turnList } from './turn-list.js';
import { type Voice, voiceOf } from './voice.js';

/** The page's one style sheet, with its SHA-256 in base64: the policy admits that and nothing else. */
interface StyleSheet {
  css: string;
  hash: string;
}

/** The whole report, as one HTML file that loads nothing and runs nothing. */
export function renderReport(facts: ReportFacts, style: StyleSheet): string {
  const voice = voiceOf(facts.language);
  const { say } = voice;
  const name = plain(basename(facts.root));
  const period = say.period(voice.day(facts.days[0] ?? '', 'full'), voice.day(facts.days.at(-1) ?? '', 'full'));
  const policy = `default-src 'none'; style-src 'sha256-${style.hash}'; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
    <html lang="${facts.language}"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${name} · ${say.title}</title>
    <style>${{ markup: style.css }}</style></head>
    <body><header><p class="brand">${say.title}</p><h1>${name}</h1><p class="note">${period}</p>${headline(facts, voice)}</header>
    <main>${waitingQuestions(facts, voice)}${turnsOverTime(facts, voice)}
    <div class="pair">${whatWasCaught(facts, voice)}${repairsByAttempt(facts, voice)}</div>
    ${heldActions(facts, voice)}${recoveryList(facts, voice)}${lessonList(facts, voice)}
    <div class="pair">${audits(facts, voice)}${tokensAgainstBudget(facts, voice)}</div>
    ${turnList(facts, voice)}</main>
    <footer class="note">${facts.unreadable() > 0 && html`<p>${say.unreadable(facts.unreadable())}</p>`}
    <p>${say.footer(plain(facts.root), voice.moment(facts.madeAt))}</p></footer></body></html>
    `.markup;
}

function headline(facts: ReportFacts, voice: Voice): Html {
  const { tiles, lede } = voice.say;
  const { turns, outcomes, caught, fixed, held, recoveries, lessons } = totalsOf(facts);
  const stopped = facts.held.filter(({ fate }) => fate === 'refused' || fate === 'redirected').length;
  const tile = (target: string, value: number, label: string, note: string): Html =>
    html`<a href="#${target}"><b>${voice.number(value)}</b><span>${label}</span><small>${note}</small></a>`;
  return html`<p class="lede">${turns === 0 ? voice.say.quiet : lede(turns, outcomes)}</p>
    <nav class="tiles">
    ${tile('turns', turns, tiles.turns, tiles.audited(facts.turns.filter(({ audit }) => audit !== 'not-audited').length))}
    ${tile('caught', caught, tiles.caught, tiles.fixed(fixed))}
    ${tile('held', held, tiles.held, tiles.stopped(stopped))}
    ${tile('recoveries', recoveries, tiles.recoveries, tiles.lessons(lessons))}</nav>`;
}
