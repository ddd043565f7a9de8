//! The flags that say where a cluster's NATS is.

use std::path::PathBuf;

use kob_server::cluster::Nats;

#[derive(clap::Args)]
#[command(next_help_heading = "Cluster")]
pub struct NatsFlags {
    /// The cluster's NATS servers, as nats://HOST:PORT or tls://HOST:PORT. Put USER:PASSWORD@ or
    /// TOKEN@ before the host to sign in
    // Parsed later, since clap would repeat a password in its error.
    #[arg(
        long,
        env = "KOB_NATS",
        value_name = "URL,..",
        value_delimiter = ',',
        hide_env_values = true
    )]
    nats: Vec<String>,
    /// A .creds file to sign in to NATS with
    #[arg(long, env = "KOB_NATS_CREDS", value_name = "FILE", requires = "nats")]
    nats_creds: Option<PathBuf>,
    /// Require TLS, and trust this PEM certificate authority in place of the system's
    #[arg(long, env = "KOB_NATS_CA", value_name = "FILE", requires = "nats")]
    nats_ca: Option<PathBuf>,
    /// Require TLS, and show NATS this PEM certificate
    #[arg(long, env = "KOB_NATS_CERT", value_name = "FILE", requires_all = ["nats", "nats_key"])]
    nats_cert: Option<PathBuf>,
    /// That certificate's private key
    #[arg(long, env = "KOB_NATS_KEY", value_name = "FILE", requires = "nats_cert")]
    nats_key: Option<PathBuf>,
}

impl NatsFlags {
    pub fn nats(&self) -> Nats {
        Nats {
            servers: self.nats.clone(),
            credentials: self.nats_creds.clone(),
            authority: self.nats_ca.clone(),
            certificate_and_key: self.nats_cert.clone().zip(self.nats_key.clone()),
        }
    }

    /// `None` for a single server.
    pub fn if_any(&self) -> Option<Nats> {
        (!self.nats.is_empty()).then(|| self.nats())
    }
}
