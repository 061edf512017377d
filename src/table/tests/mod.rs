//! The rules as players meet them: a scripted wheel, what they type, and what the channel shows.

mod bonus_round;
mod channel;
mod clocks;
mod computers;
mod damage;
mod final_spin;
mod information;
mod lobby;
mod main_rounds;
mod pauses;
mod properties;
mod quick;
mod samples;
mod save_format;
mod saving;
mod shape;
mod slips;
mod special_wedges;
mod teams;
mod ties;
mod toss_ups;
mod upheaval;
mod whole_games;
