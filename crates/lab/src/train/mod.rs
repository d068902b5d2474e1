//! Training a network on shards.

mod backprop;
mod model;
mod samples;
mod tensor;
#[cfg(test)]
mod tests;

use std::{
    f32::consts::PI,
    fs,
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Context, Result, ensure};
use avalanche_matches::{
    progress::Progress,
    threads::{Threads, rng_for},
};

use self::{
    backprop::{Backprop, Losses},
    model::Model,
    samples::Sample,
    tensor::AdamW,
};
use crate::files;

const BATCH: usize = 16_384;
const WARM_UP_BATCHES: f32 = 30.0;

#[derive(clap::Args)]
pub struct Options {
    /// Shards, or folders of them
    #[arg(required = true, value_name = "SHARDS")]
    data: Vec<PathBuf>,
    /// The network to write. Its checkpoint lies beside it, and the same command resumes from there
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from this network, which may be narrower, and not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Validate on all the games of these shards [default: on one game in 40, which is then not trained on]
    #[arg(long, value_name = "SHARDS")]
    validation: Vec<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args, Debug)]
struct Settings {
    /// How many times to go through the positions
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The learning rate at the peak of its cosine schedule
    #[arg(long, default_value_t = 0.008, value_parser = fraction)]
    lr: f32,
    /// AdamW's weight decay, toward the weights that the run began with
    #[arg(long, default_value_t = 0.6, value_parser = fraction)]
    weight_decay: f32,
    /// The λ of TD(λ): at 0 a position's target is its own score, and at 1 its game's result
    #[arg(long, default_value_t = 0.6, value_parser = fraction)]
    lambda: f32,
    /// How much the policy shapes the hidden layer, beside the value
    #[arg(long, default_value_t = 0.025, value_parser = fraction)]
    policy_weight: f32,
    /// Decides the first weights and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("give a number from 0 to 1")
}

#[derive(clap::Args)]
pub struct MaterialOptions {
    /// The network to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn write_material_network(options: &MaterialOptions) -> Result<()> {
    files::refuse_to_replace(&options.out)?;
    files::write_whole(&options.out, &Model::material().network_file())
}

pub fn run(options: &Options) -> Result<()> {
    let settings @ &Settings { epochs, lr, weight_decay, lambda, policy_weight, seed } = &options.settings;
    let checkpoint = options.out.with_added_extension("checkpoint");
    if !checkpoint.exists() {
        files::refuse_to_replace(&options.out)?;
    }
    let mut model = first_model(options.from.as_deref(), &mut rng_for(seed, u64::MAX))?;
    let mut samples = samples::load(&options.data, &options.validation, lambda)?;
    ensure!(!samples.training.is_empty(), "the shards hold no games to train on");
    let (count, validation) = (samples.training.len(), samples.validation.len());
    let start = crc32fast::hash(&model.network_file());
    let run = crc32fast::hash(format!("{settings:?} {count} {start}").as_bytes());
    let epochs_done = if checkpoint.exists() { model.resume(&checkpoint, run)? } else { 0 };

    let batches = count.div_ceil(BATCH) as u64;
    let (mut done, total) = (u64::from(epochs_done) * batches, u64::from(epochs) * batches);
    let progress = Progress::new(done, total, "batches");
    progress.note(&format!("{count} positions to train on, and {validation} for validation"));
    if epochs_done > 0 {
        progress.note(&format!("resuming from the checkpoint, with {epochs_done} of {epochs} epochs done"));
    }
    let mut passes: Vec<Backprop> =
        (0..options.threads.count()).map(|_| Backprop::new(&model, policy_weight).thinning()).collect();
    for epoch in 0..epochs {
        // Also for the epochs done, so that a resumed run sees the order that an unbroken one would.
        rng_for(seed, epoch.into()).shuffle(&mut samples.training);
        if epoch < epochs_done {
            continue;
        }
        for batch in samples.training.chunks(BATCH) {
            backpropagate(&mut passes, &model, batch);
            done += 1;
            let schedule = (done as f32 / WARM_UP_BATCHES).min(1.0)
                * (0.505 + 0.495 * (PI * done as f32 / total as f32).cos());
            optimise(&mut model, &mut passes, AdamW { lr: lr * schedule, decay: weight_decay, step: done });
            progress.advance(1, format!("Epoch {}", epoch + 1));
        }
        let training = take_losses(&mut passes);
        backpropagate(&mut passes, &model, &samples.validation);
        progress.note(&format!("epoch {}: {training}; validation: {}", epoch + 1, take_losses(&mut passes)));
        model.save(&checkpoint, run, epoch + 1)?;
    }
    files::write_whole(&options.out, &model.network_file())
}

fn first_model(from: Option<&Path>, rng: &mut fastrand::Rng) -> Result<Model> {
    let Some(path) = from else { return Ok(Model::random(rng)) };
    let mut read = || anyhow::Ok(Model::of_network(&fs::read(path)?, rng)?);
    read().with_context(|| format!("cannot go on from the network {}", path.display()))
}

fn backpropagate(passes: &mut [Backprop], model: &Model, samples: &[Sample]) {
    let (threads, count) = (passes.len(), samples.len());
    let share = |thread: usize| &samples[count * thread / threads..count * (thread + 1) / threads];
    thread::scope(|scope| {
        for (thread, pass) in passes.iter_mut().enumerate().rev() {
            match thread {
                0 => pass.run(model, share(0)),
                _ => drop(scope.spawn(move || pass.run(model, share(thread)))),
            }
        }
    });
}

fn optimise(model: &mut Model, passes: &mut [Backprop], adamw: AdamW) {
    let [first, others @ ..] = passes else { return };
    for (index, tensor) in model.tensors.iter_mut().enumerate() {
        for other in others.iter() {
            tensor::add(&mut first.gradients[index], &other.gradients[index]);
        }
        // The inputs' weights are many and each is seldom used, so they are the first to learn games by heart.
        let decay =
            if matches!(index, model::INPUT | model::THREATS) { adamw.decay } else { 0.3 * adamw.decay };
        tensor.optimise(&first.gradients[index], AdamW { decay, ..adamw });
    }
}

fn take_losses(passes: &mut [Backprop]) -> Losses {
    passes.iter_mut().map(|pass| std::mem::take(&mut pass.losses)).fold(Losses::default(), Losses::merge)
}
