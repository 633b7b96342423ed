//! What the value sees of one seat's position.

use crate::learn::features;

features! {
    /// Worth is counted in usual figures, and a threat is the worth that attacks are expected to destroy.
    pub struct SeatFeatures {
        /// The seat's share of the square root of each army's worth, of its life and of its firepower, less an even share.
        worth_share,
        life_share,
        firepower_share,
        worth,
        root_worth,
        life,
        figures,
        /// The worth of its shooters, and of its figures that have one life, fly, or have yet to arrive.
        shooters,
        frail,
        flyers,
        waiting,
        /// The attacks that it takes to destroy the army.
        toughness,
        /// What one marker does with its best card, and with its second best, against a usual enemy.
        firepower,
        second_firepower,
        shooting_power,
        longest_range,
        /// The worth of its figures that can hit several at once, that help others, and that bond.
        splash,
        helpers,
        bonders,
        /// Other ways to count the army, from which the value can learn what figures are really worth: by range, by
        /// what they all do in a turn, and by how hard they are to shoot.
        ranged_worth,
        punch,
        elusive,
        /// The root of its shooters' worth.
        root_shooters,
        /// How fast its best card, and its cards on average, wear down these very enemies, in armies a round.
        pace,
        mean_pace,
        /// Its share of each of those among the seats, less an even share.
        pace_share,
        mean_pace_share,
        /// The worth of its figures that an enemy could attack, and the threat of those that would strike from above.
        exposed,
        threat_from_above,
        /// Its shooters' worth by the spaces that they look down on, and by the most that one move could make that.
        command,
        next_command,
        /// The dice that auras, glyphs and spirits add, by worth.
        attack_bonus,
        defense_bonus,
        /// The greatest threat of a card that may move, and of one that may not.
        threat,
        standing_threat,
        /// The threats of its cards, once for each marker on them, and the greatest of those with a marker.
        marked_threat,
        best_marked_threat,
        markers,
        /// The turns that it has yet to take in this round: how many, their threats, and their firepower by nearness.
        turns,
        planned_threat,
        planned_readiness,
        /// The threat of the first of them, and of that card without moving.
        coming_threat,
        coming_standing_threat,
        /// The turns that it would lose if the enemies' threats on their cards came off.
        turns_at_risk,
        /// The attacks that are left in the present turn, if that is the seat's, and in the next, if that is.
        turn_threat,
        next_threat,
        has_turn,
        /// Whether it won this round's initiative.
        goes_first,
        /// The share of its firepower that is near enough to be of use.
        readiness,
        /// How far it stands above the nearest enemies, weighed by nearness, and the same for its shooters.
        height,
        shooter_height,
        level,
        /// The worth of its shooters that are engaged.
        pinned,
        /// Glyphs that it holds, and how near it is to the free ones.
        dice_glyphs,
        other_glyphs,
        multiplied_glyphs,
        near_glyphs,
        /// The storm's skulls to come, as a share of its life, if it is exposed to them, and if it is not.
        storm_ahead,
        shelter,
        /// The skulls that it has yet to give, and those that it has yet to roll in the present storm, as shares of its life.
        skulls_to_give,
        skulls_to_roll,
        /// Its share of the life that is left after those, once the last storm has begun.
        last_storm_life,
        /// How near it is to Brandar, and the threat on its own holder, both by what the storm makes that worth.
        near_shelter,
        shelter_danger,
        holder_toughness,
        /// Its lead by the scenario's way of scoring, as the last round nears.
        last_storm_lead,
        ice_lead,
        points_lead,
        /// The rivals, taken together.
        rival_worth,
        rival_shooters,
        rival_threat,
        rival_marked_threat,
        rival_readiness,
        rivals,
        /// How much of the enemies' threat is aimed at this seat.
        danger,
        rounds_left,
        marker,
        deploying,
        marking,
    }
}
