import { ApplicationFailure } from '@temporalio/common';
import type { ActivityInterceptorsFactory } from '@temporalio/worker';
import { describeError, JarvisError } from '../core/errors.js';

const HEARTBEAT_MS = 1000;

/**
 * Wraps every activity. It heartbeats, which is how a killed worker is noticed and how cancellation arrives,
 * and it stops Temporal from retrying a JarvisError, which only a person can mend.
 */
export function keepAlive(onBeat: () => void): ActivityInterceptorsFactory {
  return (context) => ({
    inbound: {
      async execute(input, next) {
        const timer = setInterval(() => {
          context.heartbeat();
          onBeat();
        }, HEARTBEAT_MS);
        try {
          return await next(input);
        } catch (error) {
          throw error instanceof JarvisError
            ? ApplicationFailure.nonRetryable(describeError(error), error.name)
            : error;
        } finally {
          clearInterval(timer);
          onBeat();
        }
      },
    },
  });
}
