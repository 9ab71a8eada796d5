import type { Writer } from '../database/openDatabase.js'

/** Gives tickets an assignee, and says who sent each message and refund, and when. */
export const addAssigneesAndTimes = (tx: Writer) =>
  tx.script(`
    ALTER TABLE desk_tickets ADD assignee_id TEXT REFERENCES desk_users;

    -- A message with no user is the customer's.
    ALTER TABLE desk_messages ADD user_id TEXT REFERENCES desk_users;
    ALTER TABLE desk_messages ADD sent_at TEXT;
    ALTER TABLE desk_refunds ADD sent_at TEXT;

    -- Until now only the seed wrote messages: the customer's, and perhaps one answer soon after.
    UPDATE desk_messages SET user_id = (SELECT id FROM desk_users WHERE name = author);
    UPDATE desk_messages SET sent_at = (
      SELECT strftime('%Y-%m-%dT%H:%M:%fZ', opened_at, iif(user_id IS NULL, '+0', '+40') || ' minutes')
      FROM desk_tickets WHERE id = ticket_id
    );

    -- Each refund was saved together with its audit entry. If that has been pruned, it has no time.
    UPDATE desk_refunds SET sent_at = entry.at
    FROM (
      SELECT at, detail ->> 'refundId' AS refund_id FROM audit_log
      WHERE site = 'desk' AND outcome = 'ok' AND json_valid(detail)
    ) AS entry
    WHERE entry.refund_id = desk_refunds.id;
  `)
