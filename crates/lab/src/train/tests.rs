//! The trainer against its own losses, and against the engine.

use std::sync::Arc;

use avalanche_engine::{
    Engine,
    raw::{
        Evaluator,
        weights::{Network, SHAPE, VALUE_SCALE},
    },
};
use fearless_simd::{Level, dispatch};

use super::{
    backprop::Backprop,
    model::{INPUT, Model, OUTPUT, POLICY, POLICY_FEATURES, THREATS},
    samples::{self, Sample, sigmoid},
};
use crate::selfplay;

fn model_and_samples() -> (Model, Vec<Sample>) {
    let (mut rng, mut samples) = (fastrand::Rng::with_seed(3), Vec::new());
    let effort = selfplay::Effort { nodes: 50, multi_pv_every: 2 };
    while samples.len() < 30 {
        samples::add_game(
            &selfplay::play(
                &mut Engine::new(),
                &mut avalanche_matches::adjudication::Adjudicator::new(&Default::default()),
                effort,
                &mut rng,
            )
            .unwrap(),
            0.5,
            &mut samples,
        )
        .unwrap();
        samples.retain(|sample| sample.score.is_some());
    }
    samples.truncate(30);
    let mut model = Model::random(&mut rng);
    model.tensors[POLICY].randomise(0.05, |_| true, &mut rng);
    model.tensors[THREATS].randomise(0.03, |_| true, &mut rng);
    // A fresh model's output rows are all alike, and would hide a wrong bucket or head.
    let output = &mut model.tensors[OUTPUT];
    output.base.fill_with(|| 0.1 * rng.f32() - 0.05);
    output.add_up();
    (model, samples)
}

fn run(model: &Model, samples: &[Sample], policy_weight: f32) -> Backprop {
    let mut backprop = Backprop::new(model, policy_weight);
    backprop.run(model, samples);
    backprop
}

fn steepest(gradient: &[f32]) -> usize {
    (0..gradient.len()).max_by(|&a, &b| gradient[a].abs().total_cmp(&gradient[b].abs())).unwrap()
}

#[test]
fn the_policys_gradient_matches_finite_differences() {
    let (mut model, samples) = model_and_samples();
    let (with_policy, without) = (run(&model, &samples, 1.0), run(&model, &samples, 0.0));
    for tensor in [INPUT, THREATS, POLICY, POLICY_FEATURES] {
        let value_share = |index: usize| {
            if matches!(tensor, INPUT | THREATS) { without.gradients[tensor][index] } else { 0.0 }
        };
        let gradient: Vec<f32> = with_policy.gradients[tensor]
            .iter()
            .enumerate()
            .map(|(index, grad)| grad - value_share(index))
            .collect();
        let index = steepest(&gradient);
        let [above, below] = [0.002, -0.004].map(|change| {
            model.tensors[tensor].sums[index] += change;
            run(&model, &samples, 1.0).losses.totals[1..].iter().sum::<f64>()
        });
        model.tensors[tensor].sums[index] += 0.002;
        let ratio = (above - below) / 0.004 / f64::from(gradient[index]);
        assert!((0.93..1.07).contains(&ratio), "tensor {tensor}: {ratio}");
    }
}

#[test]
fn descending_the_values_gradient_lowers_its_loss() {
    let (mut model, samples) = model_and_samples();
    for tensor in [INPUT, THREATS, OUTPUT] {
        let before = run(&model, &samples, 0.0);
        model.tensors[tensor]
            .sums
            .iter_mut()
            .zip(before.gradients[tensor].iter())
            .for_each(|(sum, grad)| *sum -= 0.001 * grad);
        assert!(run(&model, &samples, 0.0).losses.totals[0] < before.losses.totals[0], "tensor {tensor}");
    }
}

#[test]
fn the_engine_reads_the_quantised_network_as_it_was_trained() {
    let (model, samples) = model_and_samples();
    let mut evaluator = Evaluator::new(Arc::new(Network::from_bytes(&model.network_file()).unwrap()));
    let mut compared = 0;
    for (sample, target) in
        samples.iter().filter(|sample| sample.is_quiet).map(|sample| (sample, sample.target()))
    {
        let position = sample.position().unwrap();
        let value = dispatch!(Level::new(), simd => {
            evaluator.update(simd, &position, 0);
            evaluator.complete(simd, &position, 0);
            evaluator.evaluate(simd, &position, 0)[0]
        });
        let engines_error = (sigmoid(value as f32 / VALUE_SCALE as f32) - target).abs();
        let trainers_error = run(&model, std::slice::from_ref(sample), 0.0).losses.totals[0].sqrt() as f32;
        assert!(
            (engines_error - trainers_error).abs() < 0.01,
            "{engines_error} {trainers_error} {position:?}"
        );
        compared += 1;
    }
    assert!(compared >= 5);
}

#[test]
fn a_network_that_is_gone_on_from_starts_as_it_was() {
    let (model, _) = model_and_samples();
    let file = model.network_file();
    assert!(Model::of_network(&file, &mut fastrand::Rng::with_seed(1)).unwrap().network_file() == file);
}

#[test]
fn a_narrower_network_has_the_same_values_once_it_is_widened() {
    let (mut model, samples) = model_and_samples();
    let hidden = SHAPE.hidden - 8;
    for (at, weight) in model.tensors[OUTPUT].sums.iter_mut().enumerate() {
        *weight *= f32::from(at % SHAPE.hidden < hidden);
    }
    let wide = model.network_file();
    let by_unit: usize = SHAPE.tensors()[..=OUTPUT].iter().map(|(rows, columns)| rows * columns).sum();
    let weights = Network::parse(&wide, |_| true).unwrap().1.enumerate();
    let kept = weights.filter(|&(at, _)| at >= by_unit || at % SHAPE.hidden < hidden);
    let mut narrow = Network::file_of(kept.map(|(_, weight)| weight));
    narrow[12..16].copy_from_slice(&(hidden as u32).to_le_bytes());

    let [wide, widened] = [wide, narrow].map(|file| {
        run(&Model::of_network(&file, &mut fastrand::Rng::with_seed(1)).unwrap(), &samples, 0.0).losses.totals
            [0]
    });
    assert!(wide > 0.0 && (wide - widened).abs() < 1e-6, "{wide} {widened}");
}
