//! The search's parameters, together and named, so that the lab can tune them by SPSA.

/// A parameter that the lab may vary, and a change in it that is just worth measuring.
pub struct Tunable {
    pub name: &'static str,
    pub delta: i32,
}

macro_rules! parameters {
    ($($name:ident = $value:literal by $delta:literal;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Parameters {
            $(pub(crate) $name: i32,)*
        }

        impl Default for Parameters {
            fn default() -> Parameters {
                Parameters { $($name: $value,)* }
            }
        }

        impl Parameters {
            pub const TUNABLE: &[Tunable] = &[$(Tunable { name: stringify!($name), delta: $delta },)*];

            pub fn get_mut(&mut self, name: &str) -> Option<&mut i32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

// Margins are in the evaluation's units, reductions in 1024ths of a turn, and logits in 256ths.
parameters! {
    aspiration_window = 28 by 8;

    rfp_base = -7 by 20;
    rfp_per_depth = 80 by 15;
    rfp_per_downside = 44 by 15;
    rfp_per_upside = 25 by 15;
    razoring_base = 105 by 60;
    razoring_per_depth = 276 by 50;
    null_move_reduction = 4652 by 400;
    null_move_margin = 75 by 25;
    probcut_margin = 291 by 50;

    logit_lead_limit = 500 by 80;
    logit_per_lead = 265 by 40;
    logit_per_lead_forcing = 111 by 30;
    logit_per_near_lead = 151 by 40;
    logit_per_score = 168 by 25;
    logit_per_upside = 26 by 20;
    logit_per_number = 282 by 40;
    logit_tt_move = 189 by 60;
    logit_in_check = 41 by 80;
    logit_check = 161 by 50;
    logit_capture = 90 by 50;
    logit_losing = 223 by 50;
    least_logit_base = 670 by 70;
    least_logit_per_depth = 150 by 25;
    least_logit_pv = 0 by 80;
    best_quiet_score = 0 by 3000;
    skipped_moves = 2 by 1;
    see_quiet_margin = 85 by 10;
    see_capture_margin = 208 by 20;

    singular_margin = 34 by 8;
    double_extension_margin = 36 by 10;
    lmr_deeper_margin = 123 by 30;

    lmr_base = -1618 by 150;
    lmr_growth = 368 by 50;
    lmr_cut_node = 1706 by 250;
    lmr_tt_pv = 938 by 200;
    lmr_not_improving = 317 by 200;
    lmr_capture = 542 by 200;
    lmr_check = 526 by 200;
    lmr_per_score = 156 by 20;
    lmr_per_upside = 269 by 100;
    lmr_per_deficit = 0 by 120;

    policy_weight = 38 by 5;
    good_capture_gap = 355 by 100;
    capture_history_weight = 20 by 5;
    killer_bonus = 10724 by 2500;
    usual_max_logit = 12000 by 2000;

    push_history_weight = 12 by 6;
    push_check_bonus = 274 by 80;
    push_logit_per_move = 202 by 30;
    push_logit_per_gap = 113 by 20;
    push_logit_per_try = 156 by 30;
    push_logit_per_shortfall = 105 by 30;
    push_logit_per_near_shortfall = 383 by 80;
    push_logit_move_at_fault = 110 by 60;
    push_logit_push_at_fault = 312 by 60;
    push_logit_root = 80 by 80;
    least_push_logit_base = 505 by 70;
    least_push_logit_per_depth = 110 by 20;
    push_reduction_base = 1479 by 200;
    push_reduction_per_gap = 768 by 120;

    qsearch_capture_gap = 602 by 100;
    qsearch_futility = 123 by 40;
    qsearch_logit_per_gain = 29 by 12;
    qsearch_logit_per_deficit = 141 by 30;
    qsearch_logit_per_score = 276 by 50;
    qsearch_logit_per_try = 164 by 50;
    qsearch_logit_recapture = 87 by 50;
    qsearch_logit_exchange = 250 by 60;
    qsearch_exchange_margin = 100 by 40;
    least_qsearch_logit = 605 by 80;

    history_bonus = 281 by 40;
    history_malus = 352 by 40;
    history_per_eval_gain = 5 by 2;
    history_of_fail_low = 118 by 40;
    history_eval_offset = 19 by 25;
    correction_weight = 75 by 12;
}

impl Parameters {
    /// For the searches that teach the policy which pushes it overlooks.
    #[must_use]
    pub fn without_push_pruning_at_root(self) -> Parameters {
        Parameters { push_logit_root: 1 << 20, ..self }
    }
}
