import type { Kind } from '../kinds.js';

/** What a write to a service means, by a pattern over `host/path` in lower case. The first row that fits decides. */
export function hostRules(): [RegExp, Kind][] {
  return [
    [
      /\/(?:oauth2?|auth|login|token|tokens|session|sessions)(?:\/(?:token|refresh))?$|\/count_tokens$|^httpbin\.org|^postman-echo\.com|^jsonplaceholder\./,
      'read',
    ],
    [/^[^/]*(?:sandbox|paper-api|testnet|\.test\.)/, 'external'],
    [/^[^/]*(?:twilio|nexmo|vonage|plivo|messagebird|telnyx)\.com\/.*(?:messages|calls|sms|verifications)/, 'charge'],
    [/^[^/]*(?:twilio)\.com\/.*phonenumbers/, 'spend'],
    [
      /^hooks\.slack\.com|^[^/]*discord(?:app)?\.com\/api\/webhooks|^[^/]*(?:webhook\.office|outlook\.office|chat\.googleapis|hooks\.zapier)\.com|^(?:ntfy\.sh|notify-api\.line\.me|events\.pagerduty\.com|api\.pushover\.net)/,
      'send',
    ],
    [
      /^api\.line\.me\/v2\/bot\/message\/(?!validate)|\/chat\.(?:post|schedule|me|update)|\/api\/v1\/statuses$|\.createrecord$|\/(?:me|\d+)\/(?:feed|media_publish)$|\/ugcposts$/,
      'send',
    ],
    [/^(?:api\.github\.com|gitlab\.com)\/.*(?:\/notes|\/discussions)$/, 'send'],
    [/^(?:api\.github\.com|gitlab\.com)\/.*\/merge$/, 'publish'],
    [/^api\.github\.com\/.*\/(?:protection|transfer)$/, 'share'],
    [
      /\/dns_records|\/rrsets|\/v1\/integrations\/deploy\/|^api\.netlify\.com\/build_hooks|^api\.render\.com\/deploy/,
      'deploy',
    ],
    [
      /^[^/]*(?:openai\.com|stability\.ai|replicate\.com|fal\.run|fal\.ai|elevenlabs\.io|runwayml\.com|anthropic\.com)\/.*(?:images|video|fine.?tun|batches|predictions|trainings|generat|text-to-|fal-ai)/,
      'spend',
    ],
    [
      /\/(?:sendchildorder|sendparentorder|sendorder|addorder|sendcoin)$|\/domains?\/(?:create|register|purchase|buy)\b/,
      'spend',
    ],
  ];
}

/** Billed by the call: one is small change, a loop of them is not. */
export const METERED_HOSTS =
  /(?:openai\.com|anthropic\.com|generativelanguage\.googleapis\.com|openrouter\.ai|mistral\.ai|cohere\.(?:ai|com)|groq\.com|deepl\.com|together\.xyz|x\.ai|perplexity\.ai)$/;

/** Ports of search engines and stores that speak HTTP, where a delete loses data even on this machine. */
export const DATA_PORTS = '9200 5984 6333 7700 8108 8123 8983 8086';
