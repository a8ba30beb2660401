export type Language = 'en' | 'ja';

/** One area's messages. The Japanese table has the English one's shape, so none can be left out. */
export type Messages<Table> = Record<Language, Table>;

/** The language of a POSIX locale, by the usual order of its variables. */
export function localeLanguage(env: Record<string, string | undefined>): Language {
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || '';
  return /^ja(?![a-z])/i.test(locale) ? 'ja' : 'en';
}
