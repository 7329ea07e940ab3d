-- Each player's decisions in their latest week. They start empty: no round's grades are stored.
ALTER TABLE stats ADD COLUMN skill_week INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN week_decisions INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN week_mistakes_microbets INTEGER NOT NULL DEFAULT 0;

-- The latest week in which they finished a puzzle in this server, and that week's totals.
ALTER TABLE stats ADD COLUMN puzzle_week INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN week_puzzles INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN week_right_answers INTEGER NOT NULL DEFAULT 0;

-- These must match the boards in leaderboards.py word for word, or they are not used.
DROP INDEX stats_by_skill;
CREATE INDEX stats_by_skill ON stats (
    guild_id, (-(mistakes_microbets + 1000000) / decisions) DESC, account_id,
    mistakes_microbets, decisions
) WHERE decisions >= 20;
CREATE INDEX stats_by_week_skill ON stats (
    guild_id, skill_week, (-(week_mistakes_microbets + 1000000) / week_decisions) DESC, account_id,
    week_mistakes_microbets, week_decisions
) WHERE week_decisions >= 20;
CREATE INDEX stats_by_puzzles ON stats (
    guild_id, puzzle_week, week_right_answers DESC, account_id, week_puzzles
) WHERE week_puzzles > 0;
