//! The catalog: one WGSL file per node, and the WGSL library they share.
//!
//! A node's file is plain WGSL. Its last function is the node, and that function's parameters, with the
//! comments beside them, are its inputs. `docs/writing-nodes.md` describes the format.

mod catalog;
mod examples;
mod header;
pub mod library;
mod markers;
mod mesh;
mod scene;
mod shader;
mod size;
mod specimen;
pub mod spirv;
pub mod wgsl;

pub use catalog::{Catalog, Definition, Program};
pub use examples::examples;
pub use mesh::{Blend, Mesh, MeshParam, Topology};
pub use scene::Scene;
pub use shader::{
    Alpha, Depth, Origin, Outside, Param, Returns, Setting, Shader, ShaderError, Stage, TextureParam, TextureSource,
    signature_of, validated,
};
pub use size::{Sides, Size};
pub use specimen::{SPECIMEN, specimen};
