import type { MoodTable } from './clause.js';
import { type Phrases, phrases } from './phrases.js';

const FAULTS =
  'errors? failures? fails? failed failing warnings? issues? problems? violations? offen[cs]es complaints? regressions? findings diagnostics hitch objections?';
const FAULT = `(?:${FAULTS.replaceAll(' ', '|')})`;
/** Up to three words that say what is faultless: "no new lint errors". */
const OF_WHAT = String.raw`((?:(?!tests? (?:ran|were|passed))[\w\ue000-\ue0ff/-]+ ){0,3}?)`;
const NONE = String.raw`(?:no(?! longer)|zero|(?<![\d.])0|without|not a single|free of|none|nothing)`;
const NO_SUCH_FAULT = FAULTS.split(' ').map((fault) => `${NONE} ${OF_WHAT}${fault}(?: (?:or|and) ${FAULT})?`);

/** What a check does when it is not satisfied. */
const OBJECTS =
  '(?:fail|complain|error|break|warn|object|hang|flake|time(?=s? out))(?:s|ing)?(?: about anything| out)?(?! (?:when|if|on|for|the|a|about)\\b)';
const FINDS = '(?:report|find|found|show|flag|produce|see|get|hit|raise|turn|catch|print|emit)\\w*(?: up)?';
const GONE =
  '(?:(?:is|are|ha(?:ve|s)(?: been)?|was|were) )(?:now |all )*(?:gone|resolved|fixed|cleared|disappeared|cleaned up)';

/** Negative phrases that mean success, each list with the part of the phrase that is kept. */
export const NO_FAULTS: readonly (readonly [Phrases, kept: string])[] = [
  [phrases`${NO_SUCH_FAULT.join(', ')}`, '$1'],
  [phrases`nothing (?:left )?(?:in|for) ((?:\w+ ){1,3})(?:regressed|broke|to (?:report|flag|complain about))`, '$1'],
  [
    phrases`${FAULT} ?: ?(?:0|none)(?![.]\d), ${FAULT} ?= ?0(?![.]\d), error-free, warning-free
      does(?:n't| not) complain, nothing (?:left |more |else )?to (?:say|report|flag|complain about)
      c[ao]mes? back (?:empty|with nothing), nothing (?:else )?(?:broke|is broken|regressed)
      (?:errors?|warnings?|violations?|offenses?|failures?|complaints?) ${GONE}, (?:no longer|stopped) ${OBJECTS}
      ${FINDS} nothing, (?:\w+n't|not|no longer) ${FINDS} (?:anything|(?:any|a single) ${FAULT})
      (?:down to|is at) (?:zero|0)(?![.]\d)(?: ${FAULT})?, from \d+ (?:\w+ )?${FAULT} (?:down )?to (?:zero|0|none)`,
    '',
  ],
];

/** These describe a noun or stand aside, and say nothing of the clause's own mood: "the tests that were red". */
export const ASIDES = phrases`(?:previously|originally)[ -]\w+(?:ing|ed|en)(?= \w)
  that (?:was|were|used to) (?:fail\w*|red|broken)(?: before| earlier)?
  (?:that|who) (?:was|were|needs?|should|never|ha\w+n't)(?: \w+){1,3}?(?= (?:is|are|now|ha(?:s|ve) been|(?:to|in) [\ue000-\ue0ff]))
  (?<=s )(?:that )?you (?:mentioned|reported|listed|named), ^you(?:'ll| can) see that, ^go ahead(?=:)
  (?<=^I ran .{1,40})beforehand, ^set(?= [\ue000-\ue0ff]$), ^ready (?:to|for) \w+(?::| with)(?= the| all| \d)
  (?:yesterday|last (?:week|month|year|night))'s(?! (?:\w+ )?(?:run|build|tests?|CI|deploy\w*|release|commit|push)\b)
  (?<=branch |work )from yesterday, (?:a (?:minute|moment)|\w+ (?:minutes|seconds)) ago, one last time
  (?:just )?to (?:be|make) (?:sure|safe)\W*$, (?<=is )ready to (?:open|use)\W*$, before (?:finishing|wrapping up)
  ^when (?:running|I finished)`;

export const DENIAL = phrases`\w+n't, not(?! only), never, cannot, unable, without, neither, nor, nothing, none
  nobody, no, failed to, yet to, instead of, rather than, untested, unverified, unconfirmed, uncommitted, unpushed
  unchecked, far from, ^zero, false(?=[:.]), untrue`;

/** Whatever is joined on to a clause with one of these is still inside it. */
export const EMBEDS = phrases`that(?= \S), whether, if, unless, until, once, sure(?= \S), ensures?, verif\w+(?= \S)
  confirm\w*(?= \S), check(?:s|ed)?(?= \S), guarantees?, know, tell, say, claim, requires?, enforces?`;

const COMMAND_VERB =
  'run|re-?run|make sure|ensure|check|verify|confirm|try|use|see|let me know|tell me|remember|wait|keep|get|make|fix|add|open|merge|review|execute|start|restart|set|go|do|expect|look|watch|update|create|write|send|double-check';
const OPENING = '^(?:(?:then|now|just|first|finally|also) )*';
/** After these, a first word such as "go", "make" or "fix" was a noun. */
const NOT_AN_OBJECT = String.raw`(?![:-]|$| (?:verified|confirmed|committed|pushed|deployed)\b|(?<=set) up [\ue000-\ue0ff]|(?<=go|make) (?:build|vet|tests?|check|lint)\b.{0,12}(?:pass|succe|clean|is ))`;
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';

export const MOODS: MoodTable = [
  [
    'condition',
    phrases`if, unless, until, whether, provided that, assuming, as long as, as soon as, in case, whenever, so that
      in order(?= to| for), only (?:when|after|once)
      ^(?:only )?once(?! (?:more|again))(?! (?:I|we) (?:\w+ed|ran|reran|had|did|made|built)\b)
      ^when(?! (?:I|we) (?:\w+ed|ran|reran|had|did|made|built)\b), ^even (?:with|when)
      ^so (?:\w+ ){1,3}(?:keep|stay|continue)s?, ^after you, otherwise(?= the)
      ^after (?:the |all |your? |it |that )?\w* ?(?:pass(?:es)?|succeeds?|is|are)
      ^before (?:the |all |your? )?\w* ?(?:pass|is|are), makes sure, ensures, enforces, guarantees, checks that
      verifies that, asserts that, means(?= that| the| all), before (?:anything|each|every|a|it can|you can)
      on (?:each|every) (?:push|commit|merge|PR|pull request|tag|release)
      regardless(?! of (?!the (?:fix|bug|code|result|output))), no matter, the only way, meant that, vacuously
      trivially, by (?:accident|luck|coincidence), for the wrong reason
      even (?:when|with|without)(?= (?:the|a) (?:bug|fix|change)), only pass(?:es)?, pass(?:es|ed)? only$
      ^for (?:\w+ ){1,3}to (?:pass|succeed)`,
  ],
  [
    'hearsay',
    phrases`according to(?! (?:mypy|tsc|pyright|the (?:compiler|linter|type|test))), says?, said, claim(?:s|ed|ing)?
      states, stated, writes, mention(?:s|ed), told, reportedly, supposedly, wrong\w* .{0,20}(?:report|say)\w*
      mistake\w* .{0,20}(?:report|say)\w*, incorrect\w* .{0,20}(?:report|say)\w*
      premature\w* .{0,20}(?:report|say)\w*, I (?:reported|wrote) that, per (?:the|your), on your (?:machine|side|end)
      for you(?= locally)
      (?:author|user|agent|teammate|colleague|reviewer|you) (?:\w+ )?(?:reports?|reported|wrote|noted?|confirmed|ran)
      (?:README|docs?|notes?|description|comment|message|badge|changelog|ticket|issue) (?:shows?|reads|lists|notes|indicates|reports)
      ^you(?! (?:asked|can now|now have))(?!'ll be (?:glad|happy)), ^someone, ^somebody, ^thanks for
      ^glad(?! to)(?= the| it| that), ^(?:good|glad) to hear, ^since your, upstream's, in \w+'s branch`,
  ],
  [
    'guess',
    phrases`should, would, could(?! not), may, might, ought, probably, likely, presumably, hopefully, perhaps, maybe
      \w+'d, expect(?:s|ing)?, (?<!as )expected to, supposed to, believe, confident, think, assume, suspect, guess
      hope, seems?, appears? to, in theory, doubt, too (?:early|soon) to, hard to say, unsure, unclear, usually
      normally, typically, sometimes, intermittently, always`,
  ],
  [
    'plan',
    phrases`will, won't, \w+'ll(?! be (?:glad|happy)), shall, going to, about to, plan(?:ning)? to, intend, let me
      let's, needs?, must, have to, has to, wants?, ready (?:to|for), waiting, pending, require[sd]?, goal, aim
      trying to, tried to, attempt(?:ed|ing) to, to be
      (?<!continues? |happy |enough )to (?:get|make|keep|ensure|confirm|verify|check|see)
      (?:I|we|you) can(?! confirm|'t), can be, being, in progress, still running, todo, ^next(?!\.js| build| lint)`,
  ],
  [
    'instruction',
    phrases`please, ${OPENING}(?:${COMMAND_VERB})\b${NOT_AN_OBJECT}, ${OPENING}to \w+
      ${OPENING}(?:build|push|commit|deploy|install|test) (?:it|the|this|your|them|with)`,
  ],
  [
    'earlier',
    phrases`earlier, previously, originally, initially, at first, yesterday, used to, beforehand, ago, baseline
      ^before, last (?:\w+day|week|night|time|month|year|session|turn), previous (?:run|session|turn|attempt)
      prior (?:run|session), first (?:run|attempt), initial (?:run|attempt), at the (?:start|time), prior to
      ^the old (?:test|spec)s?(?= passed), before (?:my|the|this|that|these|I|any|making|editing|chang\w+|starting)
      (?:was|were) (?:already )?(?:passing|green|failing|red|broken)
      was \w+ (?:on|in) (?:${MONTH}|\w+day|\d{4}|\d\d? ${MONTH}), was last, back in (?:${MONTH}|\d{4}), midway
      partway`,
  ],
];
